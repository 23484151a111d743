// Counts the fields that fit a board, and gives the chance of a mine on every unknown cell: exactly
// if the budget allows, and otherwise as an estimate. It drives the other files of this folder.
#pragma once

#include <cassert>
#include <cstdint>
#include <gridwit/core/error.hpp>
#include <gridwit/mines/detail/board.hpp>
#include <gridwit/mines/detail/frontier/belief_propagation.hpp>
#include <gridwit/mines/detail/frontier/big_float.hpp>
#include <gridwit/mines/detail/frontier/frontier.hpp>
#include <gridwit/mines/detail/frontier/marginals.hpp>
#include <gridwit/mines/detail/work.hpp>
#include <optional>

namespace gridwit::mines::detail {

/// `impossible` means that no field fits.
enum class CountStatus : std::uint8_t { exact, estimated, impossible };

inline InputError contradiction_at(Cell cell) {
  return input_error("the clues contradict each other at ", cell);
}

class FieldCounter {
 public:
  /// Works out `chance` and `fields`. A `density` is used in place of the total.
  /// Precondition: `board.apply_rules()` has been called, and there is a total or a density.
  GRIDWIT_NOINLINE CountStatus run(const Board& board, Meter& meter,
                                   std::optional<double> density = {}) {
    contradiction_ = board.contradiction();
    const int mines = board.mines_left();
    if (contradiction_ != no_cell || (!density && (mines < 0 || mines > board.unknown_count()))) {
      return CountStatus::impossible;
    }
    if (!frontier_.update(board, meter)) {
      contradiction_ = frontier_.contradiction();
      return contradiction_ != no_cell ? CountStatus::impossible : estimate(board, meter, density);
    }
    if (density) {
      const double odds = odds_of(*density);
      interior_chance_ = odds / (1 + odds);
      for (Component* component : frontier_.components()) {
        set_chances_by_odds(*component, 0, odds);
      }
    } else if (fields_ = count(board, 0, meter); fields_ != BigFloat()) {
      interior_chance_ = set_chances();
    } else {
      return meter.stopped() ? estimate(board, meter, density) : CountStatus::impossible;
    }
    chances_.assign(board.id_count(), interior_chance_);
    for (const Component* component : frontier_.components()) {
      copy_chances(*component);
    }
    return CountStatus::exact;
  }

  /// Why the last `run`, which was on this board, was `impossible`.
  InputError error(const Board& board) const {
    if (contradiction_ != no_cell) {
      return contradiction_at(board.cell_of(contradiction_));
    }
    return input_error("no field with a total of ", board.total_mines(),
                       board.total_mines() == 1 ? " mine" : " mines",
                       " fits the clues: ", board.known_mines(), " mines are certain, and ",
                       board.unknown_count(), " more cells are in doubt");
  }

  /// Precondition: the cell was unknown at the last `run`. It is 0 or 1 only if that is certain.
  double chance(CellId cell) const { return chances_[cell]; }
  double interior_chance() const { return interior_chance_; }

  /// The fields that fit, after an exact `run` with a total.
  BigFloat fields() const { return fields_; }

  // The rest are the steps of `run`, for callers that put a query to the frontier.

  Frontier& frontier() { return frontier_; }

  /// The fields with `answer` mines around the query, after an update of the frontier.
  /// Zero too if the budget runs out.
  BigFloat count(const Board& board, int answer, Meter& meter) {
    assert(answer >= 0 && answer <= 8);
    if (!frontier_.components().empty() && frontier_.components()[0]->root_id(answer) == no_node) {
      return {};
    }
    fits_double_ = board.unknown_count() <= max_cells_for_double;
    return fits_double_ ? BigFloat(plain_.count(frontier_, board.mines_left(), answer, meter))
                        : big_.count(frontier_, board.mines_left(), answer, meter);
  }

  /// These two are as in `Marginals`. They set the groups' chances, and leave `chance` as it is.
  double set_chances() { return fits_double_ ? plain_.set_chances() : big_.set_chances(); }
  BigFloat set_chances_by_odds(Component& component, int answer, double odds) {
    return big_.set_chances_by_odds(component, answer, odds);
  }

 private:
  friend class FieldSampler;

  /// There are at most 2^1000 fields then, which leaves room to multiply by a count of cells.
  static constexpr int max_cells_for_double = 1000;

  void copy_chances(const Component& component) {
    for (const Group& group : component.groups) {
      for (const CellId cell : group.cells) {
        chances_[cell] = group.chance;
      }
    }
  }

  CountStatus estimate(const Board& board, Meter& meter, std::optional<double> density) {
    if (board.unknown_count() > 0) {
      const BeliefPropagation beliefs(board, density, meter);
      chances_.clear();
      for (CellId id = 0; id < board.id_count(); ++id) {
        chances_.push_back(beliefs.chance(id));
      }
      // What was compiled is better than any belief, and its certain cells hold for every total.
      for (Component* component : frontier_.components()) {
        if (component->compiled && has_time_for(meter, component->circuit.multiplications())) {
          set_chances_by_odds(*component, 0, beliefs.prior_odds());
          copy_chances(*component);
        }
      }
    }
    return CountStatus::estimated;
  }

  Frontier frontier_;
  Marginals<double> plain_;
  Marginals<BigFloat> big_;
  bool fits_double_ = true;
  CellId contradiction_ = no_cell;
  BigFloat fields_;
  double interior_chance_ = 0;
  PodVector<double> chances_;
};

}  // namespace gridwit::mines::detail
