#include <doctest/doctest.h>

#include <bit>

#include "positions.hpp"
#include "support/containing.hpp"

using namespace gridwit::mines;
using test::Containing;

namespace {

/// Every layout of a view's hidden cells, with the clues that it meets.
class Layouts {
 public:
  explicit Layouts(const View& view) {
    for (const Cell cell : Cells(view.size())) {
      if (view[cell] == Tile::hidden) hidden_.push_back(cell);
      if (is_open(view[cell])) clues_.push_back(cell);
    }
    const auto flags = std::ranges::count(view, Tile::flag);
    for (unsigned mines = 0; mines >> hidden_.size() == 0; ++mines) {
      std::uint64_t met = std::popcount(mines) + flags == view.mines() ? total_bit : 0;
      for (const Cell clue : clues_) {
        int number = 0;
        for (const Cell next : Neighbours(view.size(), clue)) {
          number += view[next] == Tile::flag || (mines & bit_of(hidden_, next)) != 0 ? 1 : 0;
        }
        met |= number == number_on(view[clue]) ? bit_of(clues_, clue) : 0;
      }
      met_.push_back(met);
    }
  }

  [[nodiscard]] const std::vector<Cell>& clues() const { return clues_; }

  [[nodiscard]] bool holds(const Reason& reason) const {
    std::uint64_t given = reason.total ? total_bit : 0;
    for (const Cell clue : reason.clues) given |= bit_of(clues_, clue);
    const std::uint64_t cell = bit_of(hidden_, reason.cell);
    for (unsigned mines = 0; mines < met_.size(); ++mines) {
      if ((met_[mines] & given) == given && ((mines & cell) != 0) != reason.mine) return false;
    }
    return true;
  }

  /// Whether `more` further clues, from index `first` on, can make the reason hold.
  [[nodiscard]] bool can_hold(Reason reason, std::size_t more, std::size_t first = 0) const {
    if (more == 0) return holds(reason);
    reason.clues.emplace_back();
    for (; first < clues_.size(); ++first) {
      reason.clues.back() = clues_[first];
      if (can_hold(reason, more - 1, first + 1)) return true;
    }
    return false;
  }

 private:
  static constexpr std::uint64_t total_bit = std::uint64_t{1} << 63U;

  static std::uint64_t bit_of(const std::vector<Cell>& cells, Cell cell) {
    const auto found = std::ranges::find(cells, cell);
    return found == cells.end() ? 0 : std::uint64_t{1} << (found - cells.begin());
  }

  std::vector<Cell> hidden_, clues_;
  std::vector<std::uint64_t> met_;
};

std::string hint_for(const char* position) {
  const View view = read_view(position);
  return describe(hint(view).value(), view);
}

}  // namespace

TEST_CASE("each certain cell has a reason that holds, with nothing to spare") {
  gridwit::Random random(1);
  int long_ones = 0, with_total = 0;
  for (int round = 0; round < 1200; ++round) {
    const View view = positions::small_position(random, 11);
    CAPTURE(write_view(view));
    const Layouts layouts(view);
    const Odds odds = probabilities(view);
    const Explanation found = explain(view);
    CHECK(found.complete);
    CHECK(found.reasons.size() == odds.safe.size() + odds.certain_mines.size());
    CHECK(hint(view) == (found.reasons.empty() ? std::nullopt : std::optional(found.reasons[0])));
    for (const Reason& reason : found.reasons) {
      CHECK(layouts.holds(reason));
      CHECK(reason.total != layouts.holds({reason.cell, reason.mine, layouts.clues()}));
      for (const Cell clue : reason.clues) {
        Reason shorter = reason;
        std::erase(shorter.clues, clue);
        CHECK_FALSE(layouts.holds(shorter));
      }
      // No cell has a shorter proof than the hint.
      const std::size_t fewer = std::min<std::size_t>(found.reasons[0].clues.size() - 1, 3);
      CHECK((reason.total || !layouts.can_hold({reason.cell, reason.mine}, fewer)));
      CHECK(describe(reason, view) == Containing{to_string(reason.cell)});
      long_ones += reason.clues.size() > 2 ? 1 : 0;
      with_total += reason.total ? 1 : 0;
    }
  }
  CHECK(long_ones > 100);
  CHECK(with_total > 100);
}

TEST_CASE("a proof of three clues is found wherever there is one") {
  gridwit::Random random(2);
  int found = 0;
  for (int round = 0; round < 600; ++round) {
    const View view = positions::small_position(random, 11);
    const Layouts layouts(view);
    detail::Budget budget;
    detail::Meter meter(budget);
    detail::ReasonFinder finder(view, meter);
    for (Reason reason : explain(view).reasons) {
      if (!reason.total && reason.clues.size() > 2) {
        const bool has_one = finder.by_three(reason);
        CHECK(has_one == layouts.can_hold({reason.cell, reason.mine}, 3));
        CHECK(layouts.holds(reason));
        found += has_one ? 1 : 0;
      }
    }
  }
  CHECK(found > 20);
}

TEST_CASE("a hint is a sentence") {
  CHECK(hint_for("1H") ==
        "The 1 at row 0, column 0 needs 1 mine and has just 1 hidden neighbour, "
        "so the cell at row 0, column 1 is a mine.");
  CHECK(hint_for("F1H") ==
        "The 1 at row 0, column 1 already has all its mines, so the cell at "
        "row 0, column 2 is safe.");
  CHECK(hint_for("HHH\n11H") ==
        "The 1 at row 1, column 0 must have 1 mine on the cells that it shares with the 1 at row "
        "1, column 1, which needs no more than that, so the cell at row 0, column 2 is safe.");
  CHECK(hint_for("HHH\n13H") ==
        "The 3 at row 1, column 1 needs 3 mines, but the 1 at row 1, column 0 allows only 1 on the "
        "cells that they share, which leaves 2 mines for 2 other cells, so the cell at row 0, "
        "column 2 is a mine.");
  CHECK(hint_for("4x1x1\nH1HH") ==
        "The cell at row 0, column 3 is safe, or else the 1 at row 0, "
        "column 1 could not be met with exactly 1 mine on the board.");
  CHECK(hint_for("1x1x0\nH") == Containing{"or else the board could not have exactly 0 mines."});
  CHECK_FALSE(hint(read_view("H1HH")));
}

TEST_CASE("explain says when a limit cut it short, and refuses a contradiction") {
  gridwit::Random random(3);
  const View view = reference::scattered_view(random_field({{30, 16}, 150, 1}), 0.5, random);
  const Explanation all = explain(view), some = explain(view, {{.work = 20'000}});
  CHECK(all.complete);
  CHECK_FALSE(some.complete);
  CHECK_FALSE(some.reasons.empty());
  for (const Reason& reason : some.reasons) {
    CHECK(std::ranges::count(all.reasons, reason) == 1);
  }
  CHECK(try_explain(read_view("2H")).error().what() == Containing{"contradict"});
  CHECK(positions::error_of([&] {
          return describe(all.reasons[0], View({2, 2}));
        }) == Containing{"another position"});
}
