// Roughly what each search method takes for one state, on one core with AVX2. It is a formula, not
// a timing, so the choice between the methods is the same on every machine.
//
// Take placements to be independent, each naming a safe cell with chance p. With m mines, the first
// m placements all miss the safe cells with chance q = (1 - p)^m. Reading up to the first that does
// not, or m at most, takes t = (1 - q) / p placements on average. With 40 safe cells of 480 and 150
// mines, t is 12 and q is 2 in a million: a seed costs 13 placements, and a window 12 / 139 of one.
#pragma once

#include <algorithm>
#include <cmath>
#include <gridwit/core/limits.hpp>
#include <gridwit/mines/seeded/detail/placement/placer.hpp>
#include <gridwit/mines/seeded/detail/search/view_constraints.hpp>

namespace gridwit::mines::detail {

class SearchCostModel {
 public:
  SearchCostModel(const Placer& placer, const ViewConstraints& constraints)
      : vectorised_(placer.vectorised().has_value()),
        draws_(static_cast<double>(placer.draws())),
        mines_(placer.mines()),
        hit_chance_(
            (std::max)(constraints.safe_count() / static_cast<double>(placer.size().area()), 1e-9)),
        survival_chance_(std::pow(1 - hit_chance_, mines_)) {}

  /// Seeding and t placements, and a whole field for a seed that survives them.
  [[nodiscard]] Seconds per_seed() const noexcept {
    return (1 + placements_to_a_hit()) * batch_placement() +
           survival_chance_ * mines_ * block_placement();
  }

  /// Every t placements that a cursor tests skip m + 1 - t windows. A share of about pq of the
  /// windows start a run, whose m + 1 / p placements are read again.
  [[nodiscard]] Seconds per_window() const noexcept {
    const double tested = placements_to_a_hit() / (mines_ + 1 - placements_to_a_hit());
    const double in_runs = survival_chance_ * (hit_chance_ * mines_ + 1);
    return (std::min)(tested, 0.5) * cursor_placement() + in_runs * block_placement();
  }

 private:
  static constexpr Seconds nanosecond{1e-9};

  /// The t of the formulas above.
  [[nodiscard]] double placements_to_a_hit() const noexcept {
    return (1 - survival_chance_) / hit_chance_;
  }

  /// One placement by `Placer::place_each`, by `Placer::place_block`, and by a cursor.
  [[nodiscard]] Seconds batch_placement() const noexcept { return 3 * draws_ * nanosecond; }
  [[nodiscard]] Seconds block_placement() const noexcept {
    return vectorised_ ? 2 * nanosecond : 2 * batch_placement();
  }
  [[nodiscard]] Seconds cursor_placement() const noexcept {
    return vectorised_ ? 0.4 * draws_ * nanosecond : 2 * batch_placement();
  }

  bool vectorised_;
  double draws_;
  double mines_;            ///< m
  double hit_chance_;       ///< p
  double survival_chance_;  ///< q
};

}  // namespace gridwit::mines::detail
