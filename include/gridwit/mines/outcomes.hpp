// The chance of each number that a cell could show.
#pragma once

#include <array>
#include <cstddef>
#include <gridwit/mines/probabilities.hpp>
#include <optional>

namespace gridwit::mines {

/// The chance of each result of opening one cell. They add up to one.
struct Outcomes {
  std::array<double, 9> number{};
  double mine = 0;
};

namespace detail {

/// Shares the chance that an unknown or a safe cell is no mine among the numbers that it can show.
/// Returns false if the budget runs out.
[[nodiscard]] inline bool find_numbers(Analysis& analysis, Cell cell, std::optional<double> density,
                                       Meter& meter, Outcomes& result) {
  auto& [board, counter, exact] = analysis;
  const CellId id = board.id_of(cell);
  board.open_unread(id);
  if (!counter.frontier().update(board, meter, query_at(board, id))) {
    return false;
  }
  Component& asked = *counter.frontier().components[0];
  const int known_mines = -board[id].need;
  std::array<BigFloat, 9> weights{};  // by the number shown
  BigFloat total;
  for (int answer = 0; known_mines + answer <= 8; ++answer) {
    if (asked.set_answer(answer)) {
      const BigFloat weight =
          density ? counter.weight_by_odds(asked, odds_of(*density)) : counter.count(board, meter);
      weights[static_cast<std::size_t>(known_mines + answer)] = weight;
      total += weight;
    }
  }
  if (meter.stopped()) {
    return false;
  }
  for (std::size_t number = 0; number < weights.size(); ++number) {
    result.number[number] = (1 - result.mine) * static_cast<double>(weights[number] / total);
  }
  return true;
}

}  // namespace detail

/// What opening `cell` would show, exactly, or nothing if a limit was reached.
/// Throws as `probabilities` does, and if the cell is off the board.
[[nodiscard]] inline std::optional<Outcomes> outcomes(const View& view, Cell cell,
                                                      const OddsOptions& options = {}) {
  detail::check_on_board(view.size(), cell);
  detail::Budget budget(detail::without_work(options.limits));
  detail::Analysis analysis;
  detail::raise_if(analysis.run(view, options.limits, options.density));
  if (!analysis.exact) {
    return std::nullopt;
  }
  Outcomes result{.mine = analysis.chance(cell)};
  detail::Meter meter = detail::meter_for(budget, options.limits);
  if (is_open(view[cell])) {
    result.number[static_cast<std::size_t>(number_on(view[cell]))] = 1;
  } else if (result.mine < 1 && !find_numbers(analysis, cell, options.density, meter, result)) {
    return std::nullopt;
  }
  return result;
}

}  // namespace gridwit::mines
