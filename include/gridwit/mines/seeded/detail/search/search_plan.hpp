// Picks the cheaper way to search for a field, and cuts the work into numbered parts.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridwit/core/limits.hpp>
#include <gridwit/lcg/seed_range.hpp>
#include <gridwit/mines/seeded/detail/placement/placer.hpp>
#include <gridwit/mines/seeded/detail/search/cost_model.hpp>
#include <gridwit/mines/seeded/detail/search/cycles.hpp>
#include <gridwit/mines/seeded/detail/search/segment.hpp>
#include <gridwit/mines/seeded/detail/search/view_constraints.hpp>
#include <gridwit/mines/seeded/search_method.hpp>
#include <optional>
#include <vector>

namespace gridwit::mines::detail {

class SearchPlan {
 public:
  SearchPlan(const Placer& placer, const ViewConstraints& constraints, lcg::SeedRange seeds)
      : step_(placer.step()), segments_{seeds_to_try(placer.generator(), seeds)} {
    const SearchCostModel costs(placer, constraints);
    time_per_state_ = costs.per_seed();
    // The window method needs mines, a safe cell to rule windows out by, and cycles to walk.
    if (placer.mines() > 0 && constraints.safe_count() > 0 &&
        costs.per_window() * placer.generator().modulus().as_double() < time()) {
      auto cycles = cycles_of(placer.generator().recurrence, placer.draws());
      if (!cycles.empty()) {
        method_ = SearchMethod::windows;
        segments_.assign(cycles.rbegin(), cycles.rend());
        time_per_state_ = costs.per_window();
      }
    }
    part_size_ =
        static_cast<std::uint64_t>(std::clamp(part_time / time_per_state_, 1.0, max_part_size));
    for (const Segment& segment : segments_) {
      first_parts_.push_back(first_parts_.back() + (segment.length - 1) / part_size_ + 1);
    }
  }

  [[nodiscard]] SearchMethod method() const noexcept { return method_; }

  /// The states in all the parts, and roughly what they will take on one core.
  [[nodiscard]] std::uint64_t states() const noexcept {
    std::uint64_t states = 0;
    for (const Segment& segment : segments_) {
      states += segment.length;
    }
    return states;
  }
  [[nodiscard]] Seconds time() const noexcept {
    return time_per_state_ * static_cast<double>(states());
  }

  /// States of a cycle under the window method, and otherwise seeds. Nothing past the last part.
  [[nodiscard]] std::optional<Segment> part(std::uint64_t number) const {
    if (number >= first_parts_.back()) {
      return std::nullopt;
    }
    const auto first_part = std::ranges::upper_bound(first_parts_, number) - 1;
    const Segment whole = segments_[static_cast<std::size_t>(first_part - first_parts_.begin())];
    const std::uint64_t skipped = (number - *first_part) * part_size_;
    const std::uint64_t first =
        method_ == SearchMethod::windows ? step_.jump(skipped)(whole.first) : whole.first + skipped;
    return Segment{first, (std::min)(whole.length - skipped, part_size_)};
  }

 private:
  /// Limits are checked between parts.
  static constexpr Seconds part_time{0.005};
  /// A `WindowScan` counts windows in 32 bits.
  static constexpr double max_part_size = 1U << 26U;

  /// Seeds that are a period apart leave the same state, so only the first period of the range is
  /// tried, and one seed more in case the first is 0 standing in for 1. All 2^64 seeds would not
  /// fit in a segment, which then lacks the last; no search gets that far.
  static Segment seeds_to_try(const lcg::Generator& generator, lcg::SeedRange seeds) noexcept {
    constexpr std::uint64_t max_span = ~std::uint64_t{0} - 1;
    const std::uint64_t period =
        (std::min)(lcg::detail::largest(generator.seed_period()), max_span) + 1;
    return {seeds.first(), (std::min)({seeds.span(), period, max_span}) + 1};
  }

  lcg::Recurrence step_;
  SearchMethod method_ = SearchMethod::seeds;
  /// The cycles, or the one range of seeds.
  std::vector<Segment> segments_;
  /// The number of each segment's first part, and then the count of all parts.
  std::vector<std::uint64_t> first_parts_{0};
  Seconds time_per_state_{};
  std::uint64_t part_size_ = 0;
};

}  // namespace gridwit::mines::detail
