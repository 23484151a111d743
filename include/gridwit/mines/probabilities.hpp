// The chance of a mine on every cell of a position, and of each number that a cell could show.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <gridwit/core/error.hpp>
#include <gridwit/core/limits.hpp>
#include <gridwit/mines/frontier/census.hpp>
#include <gridwit/mines/view.hpp>
#include <optional>
#include <string>
#include <vector>

namespace gridwit::mines {

struct Odds {
  /// The chance of a mine: 0 where open, 1 on a flag, and otherwise 0 or 1 only if certain.
  Grid<double> chances;
  /// Hidden cells that are proven safe, and those proven to be mines, row by row.
  std::vector<Cell> safe{};
  std::vector<Cell> certain_mines{};
  /// False if a limit was reached. The chances are then estimates, and the lists may be short.
  bool exact = true;

  [[nodiscard]] double operator[](Cell cell) const noexcept { return chances[cell]; }
};

struct OddsOptions {
  /// Takes each cell to hold a mine with this chance, and ignores the view's total.
  std::optional<double> density{};
  /// `work` is in steps of about one multiplication; the default is two thousand million.
  Limits limits{};
};

/// The chance of each result of opening one cell. They add up to one.
struct Outcomes {
  std::array<double, 9> number{};
  double mine = 0;
};

namespace detail {

inline void check_prior(const View& view, std::optional<double> density) {
  if (density && !(*density > 0 && *density < 1)) {
    throw InputError("the density must be above 0 and below 1");
  }
  if (!density && !view.mines()) {
    throw InputError("the number of mines is not known");
  }
}

/// Returns `solve(view)`. If that fails, but would not without the flags, the error says so.
template <std::invocable<const View&> Solve>
auto blaming_flags(const View& view, Solve solve) {
  try {
    return solve(view);
  } catch (const InputError& error) {
    if (std::ranges::find(view, Tile::flag) == view.end()) {
      throw;
    }
    View unflagged = view;
    for (const Cell cell : Cells(view.size())) {
      unflagged[cell] = view[cell] == Tile::flag ? Tile::hidden : view[cell];
    }
    solve(unflagged);
    throw InputError("a flag is wrong: with each flag taken as a mine, " +
                     std::string(error.cause()));
  }
}

/// A view with the rules applied and its census taken.
struct Solved {
  Board board;
  Census census;
  bool exact;

  Solved(const View& view, Budget& budget, std::optional<double> density = {}) : board(view) {
    check_prior(view, density);
    board.apply_rules();
    exact = census.take(board, budget, density);
  }

  [[nodiscard]] double chance(Cell cell) const noexcept {
    const Spot spot = board.spot_of(cell);
    if (board[spot].kind == Kind::unknown) {
      return census.chance(spot);
    }
    return board[spot].kind == Kind::mine ? 1 : 0;
  }
};

[[nodiscard]] inline Solved solve(const View& view, const OddsOptions& options) {
  return blaming_flags(view, [&](const View& tried) {
    Budget budget(options.limits);
    return Solved(tried, budget, options.density);
  });
}

}  // namespace detail

/// Every field that fits the view is equally likely; a flag counts as a mine.
/// Throws an `InputError` if none fits, or if there is neither a total nor a density.
[[nodiscard]] inline Odds probabilities(const View& view, const OddsOptions& options = {}) {
  const detail::Solved solved = detail::solve(view, options);
  Odds odds{.chances = Grid<double>(view.size()), .exact = solved.exact};
  for (const Cell cell : Cells(view.size())) {
    const double chance = odds.chances[cell] = solved.chance(cell);
    if (view[cell] == Tile::hidden && (chance == 0 || chance == 1)) {
      (chance == 0 ? odds.safe : odds.certain_mines).push_back(cell);
    }
  }
  return odds;
}

/// What opening `cell` would show, exactly, or nothing if a limit was reached.
/// Throws as `probabilities` does, and if the cell is off the board.
[[nodiscard]] inline std::optional<Outcomes> outcomes(const View& view, Cell cell,
                                                      const OddsOptions& options = {}) {
  detail::check_on_board(view.size(), cell);
  gridwit::detail::Watch clock;
  detail::Solved solved = detail::solve(view, options);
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
  Limits rest = options.limits;
  if (rest.time) {
    *rest.time -= clock.elapsed();
  }
  detail::Budget budget(rest);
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
