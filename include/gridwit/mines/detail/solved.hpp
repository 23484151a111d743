// The first step of every question about a view: check it, apply the rules, and count its fields.
#pragma once

#include <algorithm>
#include <concepts>
#include <gridwit/core/error.hpp>
#include <gridwit/core/limits.hpp>
#include <gridwit/mines/detail/frontier/census.hpp>
#include <gridwit/mines/view.hpp>
#include <optional>
#include <string>

namespace gridwit::mines::detail {

inline void check_prior(const View& view, std::optional<double> density) {
  if (density && !(*density > 0 && *density < 1)) {
    throw InputError("the density must be above 0 and below 1");
  }
  if (!density && !view.mines()) {
    throw InputError("the number of mines is not known: give it, as in a first line WxHxM");
  }
}

/// Returns `solve(view)`. If that fails, but would not without the flags, the error says so.
template <std::invocable<const View&> Solve>
auto blaming_flags(const View& view, Solve solve) {
  try {
    return solve(view);
  } catch (const InputError& error) {
    if (std::find(view.begin(), view.end(), Tile::flag) == view.end()) {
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

[[nodiscard]] inline Solved solve(const View& view, const Limits& limits,
                                  std::optional<double> density = {}) {
  return blaming_flags(view, [&](const View& tried) {
    Budget budget(limits);
    return Solved(tried, budget, density);
  });
}

}  // namespace gridwit::mines::detail
