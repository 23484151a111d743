// The chance of a mine on every cell of a position.
#pragma once

#include <gridwit/core/expected.hpp>
#include <gridwit/core/limits.hpp>
#include <gridwit/mines/detail/analysis.hpp>
#include <gridwit/mines/view.hpp>
#include <optional>
#include <vector>

namespace gridwit::mines {

struct Odds {
  /// The chance of a mine: 0 where open, 1 on a flag, and otherwise 0 or 1 only if certain.
  Grid<double> chances;
  /// Hidden cells that are proven safe, and those proven to be mines, row by row.
  std::vector<Cell> safe{};
  std::vector<Cell> certain_mines{};
  /// The hidden cells that are in neither list.
  int in_doubt = 0;
  /// False if a limit was reached. The chances are then estimates, and the lists may be short.
  bool exact = true;

  /// Whether every hidden cell is a mine, so that there is no move to make.
  [[nodiscard]] bool won() const noexcept { return safe.empty() && in_doubt == 0; }
  [[nodiscard]] double operator[](Cell cell) const noexcept { return chances[cell]; }
};

struct OddsOptions {
  /// Takes each cell to hold a mine with this chance, and ignores the view's total.
  std::optional<double> density{};
  /// `work` is in steps of about one multiplication; the default is two thousand million, and
  /// eight times that if there is a limit on `time`.
  Limits limits{};
};

namespace detail {

/// Fills in all that follows from the chances.
inline void list_certain_cells(const View& view, Odds& odds) {
  for (const Cell cell : Cells(view.size())) {
    if (view[cell] == Tile::hidden && (odds[cell] == 0 || odds[cell] == 1)) {
      (odds[cell] == 0 ? odds.safe : odds.certain_mines).push_back(cell);
    } else if (view[cell] == Tile::hidden) {
      ++odds.in_doubt;
    }
  }
}

[[nodiscard]] inline Odds odds_from(const Analysis& analysis, const View& view) {
  Odds odds{.chances = Grid<double>(view.size()), .exact = analysis.exact};
  for (const Cell cell : Cells(view.size())) {
    odds.chances[cell] = analysis.chance(cell);
  }
  list_certain_cells(view, odds);
  return odds;
}

}  // namespace detail

/// Every field that fits the view is equally likely; a flag counts as a mine.
/// Throws an `InputError` if none fits, or if there is neither a total nor a density.
[[nodiscard]] inline Odds probabilities(const View& view, const OddsOptions& options = {}) {
  detail::Analysis analysis;
  detail::raise_if(analysis.run(view, options.limits, options.density));
  return odds_from(analysis, view);
}

/// The same, but it returns the error.
inline Expected<Odds> try_probabilities(const View& view, const OddsOptions& options = {}) {
  detail::Analysis analysis;
  if (const auto error = analysis.run(view, options.limits, options.density)) {
    return *error;
  }
  return odds_from(analysis, view);
}

/// The flags of `view` on cells that `odds` proves safe, row by row. Those are to be the odds of
/// `without_flags(view)`.
[[nodiscard]] inline std::vector<Cell> wrong_flags(const View& view, const Odds& odds) {
  std::vector<Cell> wrong;
  for (const Cell cell : odds.safe) {
    if (view.size().contains(cell) && view[cell] == Tile::flag) {
      wrong.push_back(cell);
    }
  }
  return wrong;
}

}  // namespace gridwit::mines
