// Changes a draft until it needs no guess. Each pass is a playthrough that is nudged wherever it
// sticks. That can leave two faults, whose cures may undo earlier steps, and so take another pass:
// safe cells that are walled in by mines, and a count of mines that is a little off.
#pragma once

#include <algorithm>
#include <gridwit/core/random.hpp>
#include <gridwit/mines/detail/no_guess/nudge.hpp>
#include <gridwit/mines/detail/no_guess/playthrough.hpp>
#include <utility>

namespace gridwit::mines::detail {

class Repair {
 public:
  /// All four references must outlive it. It makes no use of logic beyond pairs.
  Repair(Draft& draft, Playthrough& game, Logic logic, Random& random, Meter& meter)
      : draft_(draft),
        game_(game),
        logic_((std::min)(logic, Logic::pairs)),
        random_(random),
        meter_(meter) {}

  /// Returns the number of changes. Unless the meter stops, the last pass has made none, and so is
  /// a proof that the draft needs no guess.
  Steps run() {
    Steps total = 0;
    for (int changes = pass(); changes > 0 && !meter_.stopped(); changes = pass()) {
      total += changes;
    }
    return total;
  }

 private:
  static constexpr int clues_to_consider = 8;
  static constexpr int wall_for_each_gap = 16;
  static constexpr int steps_to_consider = 400;

  int pass() {
    int changes = 0;
    for (game_.start(); !game_.go_on(logic_) && !meter_.stopped(); ++changes) {
      if (!nudge()) {
        return changes + reach_walled_in_cells();
      }
    }
    for (; draft_.surplus() != 0; ++changes) {
      draft_.flip(draft_.random_site(random_, draft_.surplus() > 0 ? Kind::mine : Kind::safe));
    }
    return changes;
  }

  /// Returns false if no clue is left.
  bool nudge() {
    Nudge best(draft_, game_.board(), random_);
    PodVector<CellId>& opened = game_.opened();
    for (int considered = 0; considered < clues_to_consider && !opened.empty();) {
      CellId& cell = opened[random_.below(opened.size())];
      if (game_.board()[cell].is_clue()) {
        best.consider(cell, logic_);
        ++considered;
      } else {
        cell = opened.back();
        opened.pop_back();
      }
    }
    game_.flip(best.flips());
    spend(meter_, Steps{clues_to_consider} * steps_to_consider);
    return best.flips().size() > 0;
  }

  /// Each island of safe cells that the playthrough could not reach gets gaps in its wall. Where
  /// mines are lacking, or the wall is thick, mines fill it instead. Returns the number of islands.
  int reach_walled_in_cells() {
    met_.assign(game_.board().id_count());
    deep_cells_.clear();
    int islands = 0, changed = 0;
    for (const CellId start : draft_.sites()) {
      if (!is_walled_in(start) || met_[start]) {
        continue;
      }
      ++islands;
      survey_island(start);
      if (island_.size() <= -draft_.surplus()) {
        fill(island_);
      } else if (!wall_.empty()) {
        make_gaps();
      } else {
        for (const CellId cell : island_) {
          deep_cells_.push_back(cell);
        }
        continue;
      }
      ++changed;
    }
    // A gap may well open a way to the islands behind, so they wait for as long as there are any.
    if (changed == 0) {
      fill(deep_cells_);
    }
    return islands;
  }

  bool is_walled_in(CellId cell) const {
    return game_.board()[cell].kind == Kind::unknown && !draft_.has_mine(cell);
  }

  /// Lists the cells of an island, and the known mines beside each.
  void survey_island(CellId start) {
    wall_.clear();
    island_.assign(1, start);
    met_[start] = true;
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows meanwhile
    for (int index = 0; index < island_.size(); ++index) {
      for (const int step : game_.board().steps()) {
        const CellId next = island_[index] + step;
        if (is_walled_in(next) && !std::exchange(met_[next], true)) {
          island_.push_back(next);
        } else if (game_.board()[next].kind == Kind::mine && draft_.has_mine(next)) {
          wall_.push_back(next);
        }
      }
    }
  }

  void make_gaps() {
    for (int gaps = 1 + wall_.size() / wall_for_each_gap; gaps > 0; --gaps) {
      if (const CellId gap = wall_[random_.below(wall_.size())]; draft_.has_mine(gap)) {
        draft_.flip(gap);
      }
    }
  }

  void fill(const PodVector<CellId>& cells) {
    for (const CellId cell : cells) {
      draft_.flip(cell);
    }
  }

  Draft& draft_;
  Playthrough& game_;
  Logic logic_;
  Random& random_;
  Meter& meter_;
  PodVector<CellId> island_, wall_, deep_cells_;
  /// By cell.
  PodVector<bool> met_;
};

}  // namespace gridwit::mines::detail
