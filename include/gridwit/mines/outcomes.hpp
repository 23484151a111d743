// The chance of each number that a cell could show.
#pragma once

#include <array>
#include <cstddef>
#include <gridwit/detail/watch.hpp>
#include <gridwit/mines/probabilities.hpp>
#include <optional>

namespace gridwit::mines {

/// The chance of each result of opening one cell. They add up to one.
struct Outcomes {
  std::array<double, 9> number{};
  double mine = 0;
};

/// What opening `cell` would show, exactly, or nothing if a limit was reached.
/// Throws as `probabilities` does, and if the cell is off the board.
[[nodiscard]] inline std::optional<Outcomes> outcomes(const View& view, Cell cell,
                                                      const OddsOptions& options = {}) {
  detail::check_on_board(view.size(), cell);
  const gridwit::detail::Watch watch(options.limits);
  detail::Solved solved = detail::solve(view, options.limits, options.density);
  Outcomes result{.mine = solved.chance(cell)};
  if (!solved.exact) {
    return std::nullopt;
  }
  if (is_open(view[cell])) {
    result.number[static_cast<std::size_t>(number_on(view[cell]))] = 1;
  }
  if (is_open(view[cell]) || result.mine == 1) {
    return result;
  }
  detail::Budget budget(watch.rest());
  auto& [board, census, exact] = solved;
  const detail::Spot spot = board.spot_of(cell);
  board.open_blind(spot);
  if (!census.frontier().update(board, budget, spot)) {
    return std::nullopt;
  }
  detail::Component& asked = *census.frontier().components()[0];
  std::array<detail::Scaled, 9> weights{};
  detail::Scaled total;
  for (std::size_t answer = 0; answer < weights.size(); ++answer) {
    if (const auto density = options.density; asked.roots[answer]) {
      weights[answer] = density ? census.share_out_alone(asked, answer, *density / (1 - *density))
                                : census.count(board, answer, budget);
      total += weights[answer];
    }
  }
  if (budget.exhausted()) {
    return std::nullopt;
  }
  const auto known_mines = static_cast<std::size_t>(-board[spot].need);
  for (std::size_t answer = 0; known_mines + answer < weights.size(); ++answer) {
    result.number[known_mines + answer] =
        (1 - result.mine) * static_cast<double>(weights[answer] / total);
  }
  return result;
}

}  // namespace gridwit::mines
