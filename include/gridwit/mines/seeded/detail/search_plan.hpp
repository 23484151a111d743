// Picks the cheaper way to search for a field, and cuts the work into parts.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <gridwit/core/limits.hpp>
#include <gridwit/lcg/seed_range.hpp>
#include <gridwit/mines/seeded/detail/cycles.hpp>
#include <gridwit/mines/seeded/detail/evidence.hpp>
#include <gridwit/mines/seeded/detail/placer.hpp>
#include <gridwit/mines/seeded/search_method.hpp>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

namespace gridwit::mines::detail {

/// Roughly what each method takes for one state, on one core. It is a formula, not a timing, so the
/// choice between them is the same on every machine.
class SearchCosts {
 public:
  SearchCosts(const Placer& placer, const Evidence& evidence)
      : in_lanes_(placer.lanes().has_value()),
        draws_(static_cast<double>(placer.draws())),
        mines_(placer.mines()),
        hit_(std::max(evidence.safe_count() / static_cast<double>(placer.size().area()), 1e-9)),
        pass_(std::pow(1 - hit_, mines_)) {}

  [[nodiscard]] Seconds of_a_seed() const noexcept {
    return (1 + placements_to_a_hit()) * batched() + pass_ * mines_ * in_blocks();
  }

  [[nodiscard]] Seconds of_a_window() const noexcept {
    const double probed = placements_to_a_hit() / (mines_ + 1 - placements_to_a_hit());
    const double in_runs = pass_ * (hit_ * mines_ + 1);
    return std::min(probed, 0.5) * (in_lanes_ ? 0.4 * draws_ * nanosecond : 2 * batched()) +
           in_runs * in_blocks();
  }

 private:
  static constexpr Seconds nanosecond{1e-9};

  /// The mean of those that it takes to name a safe cell, up to one for each mine.
  [[nodiscard]] double placements_to_a_hit() const noexcept { return (1 - pass_) / hit_; }
  [[nodiscard]] Seconds batched() const noexcept { return 3 * draws_ * nanosecond; }
  [[nodiscard]] Seconds in_blocks() const noexcept {
    return in_lanes_ ? 2 * nanosecond : 2 * batched();
  }

  bool in_lanes_;
  double draws_;
  double mines_;
  double hit_;   ///< the chance that a placement names a safe cell
  double pass_;  ///< the chance that a placement for each mine names none
};

class SearchPlan {
 public:
  /// The window method needs a safe cell to rule windows out by, and cycles to walk.
  SearchPlan(const Placer& placer, const Evidence& evidence, lcg::SeedRange seeds)
      : step_(placer.step()) {
    // Later seeds repeat the states of these. One more than a period allows for an alias of 1.
    const std::uint64_t period =
        std::min(placer.generator().seed_period().max(), max_count - 1) + 1;
    const std::uint64_t span = std::min(seeds.span(), period);
    left_ = {{seeds.first(), std::min(span, max_count - 1) + 1}};

    const SearchCosts costs(placer, evidence);
    each_ = costs.of_a_seed();
    if (placer.mines() > 0 && evidence.safe_count() > 0 &&
        costs.of_a_window() * placer.generator().modulus().as_double() < time()) {
      auto cycles = cycles_of(placer.generator().recurrence, placer.draws());
      if (!cycles.empty()) {
        method_ = SearchMethod::windows;
        left_ = std::move(cycles);
        each_ = costs.of_a_window();
      }
    }
    part_size_ = static_cast<std::uint64_t>(std::clamp(part_time / each_, 1.0, max_part_size));
  }

  [[nodiscard]] SearchMethod method() const noexcept { return method_; }

  /// The states that are in no part yet, and roughly what they will take on one core.
  [[nodiscard]] std::uint64_t states() const noexcept {
    std::uint64_t states = 0;
    for (const Stretch& stretch : left_) {
      states += stretch.length;
    }
    return states;
  }
  [[nodiscard]] Seconds time() const noexcept { return each_ * static_cast<double>(states()); }

  /// The next part of a cycle, or of the seeds, by the method.
  [[nodiscard]] std::optional<Stretch> next_part() {
    if (left_.empty()) {
      return std::nullopt;
    }
    Stretch& rest = left_.back();
    const Stretch part{rest.first, std::min(rest.length, part_size_)};
    rest.first = method_ == SearchMethod::windows ? step_.jump(part.length)(part.first)
                                                  : part.first + part.length;
    if ((rest.length -= part.length) == 0) {
      left_.pop_back();
    }
    return part;
  }

 private:
  static constexpr std::uint64_t max_count = std::numeric_limits<std::uint64_t>::max();
  /// Limits are checked between parts.
  static constexpr Seconds part_time{0.005};
  /// Lanes count windows in 32 bits.
  static constexpr double max_part_size = 1U << 26U;

  lcg::Recurrence step_;
  SearchMethod method_ = SearchMethod::seeds;
  std::vector<Stretch> left_;
  Seconds each_{};
  std::uint64_t part_size_ = 0;
};

}  // namespace gridwit::mines::detail
