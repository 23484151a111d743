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
  /// `work` is in steps of about one multiplication; the default is two thousand million.
  Limits limits{};
};

/// Every field that fits the view is equally likely; a flag counts as a mine.
/// It is an error if none fits, or if there is neither a total nor a density.
inline Expected<Odds> try_probabilities(const View& view, const OddsOptions& options = {}) {
  detail::Analysis analysis;
  const auto status = analysis.run(view, options.limits, options.density);
  if (!status) {
    return status.error();
  }
  Odds odds{.chances = Grid<double>(view.size()), .exact = *status == detail::CountStatus::exact};
  for (const Cell cell : Cells(view.size())) {
    const double chance = odds.chances[cell] = analysis.chance(cell);
    if (view[cell] == Tile::hidden && (chance == 0 || chance == 1)) {
      (chance == 0 ? odds.safe : odds.certain_mines).push_back(cell);
    } else if (view[cell] == Tile::hidden) {
      ++odds.in_doubt;
    }
  }
  return odds;
}

/// The same, but it throws the error.
[[nodiscard]] inline Odds probabilities(const View& view, const OddsOptions& options = {}) {
  return try_probabilities(view, options).value();
}

}  // namespace gridwit::mines
