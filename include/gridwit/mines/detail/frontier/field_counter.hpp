// Counts the fields that fit a board, and gives the chance of a mine on every unknown cell: exactly
// if the budget allows, and otherwise as an estimate. It drives the other files of this folder.
#pragma once

#include <cstdint>
#include <gridwit/mines/detail/board.hpp>
#include <gridwit/mines/detail/frontier/belief_propagation.hpp>
#include <gridwit/mines/detail/frontier/big_float.hpp>
#include <gridwit/mines/detail/frontier/frontier.hpp>
#include <gridwit/mines/detail/frontier/marginals.hpp>
#include <gridwit/mines/detail/work.hpp>
#include <optional>

namespace gridwit::mines::detail {

/// `impossible` means that no field fits. `no_field_fits` then gives the error.
enum class Count { exact, estimated, impossible };

class FieldCounter {
 public:
  /// Works out `chance` and `fields`. A `density` is used in place of the total. It changes the
  /// board only to mark a conflict.
  /// Precondition: `board.apply_rules()` has been called, and there is a total or a density.
  Count run(Board& board, Meter& meter, std::optional<double> density = {}) {
    int mines = board.mines_left();
    if (board.conflict != no_cell || (!density && (mines < 0 || mines > board.unknowns()))) {
      return Count::impossible;
    }
    if (!frontier_.update(board, meter)) {
      return board.conflict != no_cell ? Count::impossible : estimate(board, meter, density);
    }
    // A total ties the components together, so they are counted as one. Under a density they are
    // independent, and each is weighed alone in the loop below.
    double odds = odds_of(density.value_or(0));
    fields_ = density ? BigFloat() : count(board, meter);
    if (!density && fields_ == BigFloat()) {
      return meter.stopped() ? estimate(board, meter, density) : Count::impossible;
    }
    chances_.assign(board.id_count(), density ? odds / (1 + odds) : set_chances());
    for (Component* part : frontier_.components) {
      if (density) {
        big_.set_by_odds(*part, odds);
      }
      copy_chances(*part);
    }
    return Count::exact;
  }

  /// Precondition: the cell was unknown at the last `run`. It is 0 or 1 only if that is certain.
  double chance(CellId cell) const { return chances_[cell]; }
  /// The chance of an interior cell, after an exact `run`. That fills every id with it, walls too,
  /// before it sets the frontier's.
  double interior_chance() const { return chances_[no_cell]; }

  /// The fields that fit, after an exact `run` with a total.
  BigFloat fields() const { return fields_; }

  // The rest are the steps of `run`, for callers that put a query to the frontier. They are as in
  // `Marginals`, and leave `chance` and `fields` as they are.

  Frontier& frontier() { return frontier_; }

  BigFloat count(const Board& board, Meter& meter) {
    // There are at most 2^1000 fields then, which leaves room to multiply by a count of cells.
    fits_double_ = board.unknowns() <= 1000;
    return fits_double_ ? BigFloat(plain_.count(frontier_, board.mines_left(), meter))
                        : big_.count(frontier_, board.mines_left(), meter);
  }

  double set_chances() { return fits_double_ ? plain_.set_chances() : big_.set_chances(); }

  BigFloat weight_by_odds(Component& part, double odds) { return big_.set_by_odds(part, odds); }

 private:
  friend class FieldSampler;

  void copy_chances(const Component& part) {
    for (const Group& group : part.groups) {
      for (CellId cell : group.cells) {
        chances_[cell] = group.chance;
      }
    }
  }

  Count estimate(const Board& board, Meter& meter, std::optional<double> density) {
    if (board.unknowns() > 0) {
      BeliefPropagation beliefs(board, density, meter);
      chances_.clear();
      for (CellId id = 0; id < board.id_count(); ++id) {
        chances_.push_back(beliefs.chance(id));
      }
      // What was compiled is better than any belief, and its certain cells hold for every total.
      for (Component* part : frontier_.components) {
        if (part->compiled && has_time_for(meter, part->circuit.multiplications)) {
          big_.set_by_odds(*part, beliefs.prior_odds());
          copy_chances(*part);
        }
      }
    }
    return Count::estimated;
  }

  Frontier frontier_;
  Marginals<double> plain_;
  Marginals<BigFloat> big_;
  bool fits_double_ = true;
  BigFloat fields_;
  PodVector<double> chances_;
};

}  // namespace gridwit::mines::detail
