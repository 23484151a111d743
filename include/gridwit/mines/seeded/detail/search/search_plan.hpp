// Picks the cheaper way to search for a field, and cuts the work into parts.
#pragma once

#include <algorithm>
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
#include <utility>
#include <vector>

namespace gridwit::mines::detail {

class SearchPlan {
 public:
  SearchPlan(const Placer& placer, const ViewConstraints& constraints, lcg::SeedRange seeds)
      : step_(placer.step()), left_{seeds_to_try(placer.generator(), seeds)} {
    const SearchCostModel costs(placer, constraints);
    time_per_state_ = costs.per_seed();
    // The window method needs mines, a safe cell to rule windows out by, and cycles to walk.
    if (placer.mines() > 0 && constraints.safe_count() > 0 &&
        costs.per_window() * placer.generator().modulus().as_double() < time()) {
      auto cycles = cycles_of(placer.generator().recurrence, placer.draws());
      if (!cycles.empty()) {
        method_ = SearchMethod::windows;
        left_ = std::move(cycles);
        time_per_state_ = costs.per_window();
      }
    }
    part_size_ =
        static_cast<std::uint64_t>(std::clamp(part_time / time_per_state_, 1.0, max_part_size));
  }

  [[nodiscard]] SearchMethod method() const noexcept { return method_; }

  /// The states that are in no part yet, and roughly what they will take on one core.
  [[nodiscard]] std::uint64_t states() const noexcept {
    std::uint64_t states = 0;
    for (const Segment& segment : left_) {
      states += segment.length;
    }
    return states;
  }
  [[nodiscard]] Seconds time() const noexcept {
    return time_per_state_ * static_cast<double>(states());
  }

  /// The next part: states of a cycle under the window method, and otherwise seeds.
  [[nodiscard]] std::optional<Segment> next_part() {
    if (left_.empty()) {
      return std::nullopt;
    }
    Segment& rest = left_.back();
    const Segment part{rest.first, std::min(rest.length, part_size_)};
    rest.first = method_ == SearchMethod::windows ? step_.jump(part.length)(part.first)
                                                  : part.first + part.length;
    if ((rest.length -= part.length) == 0) {
      left_.pop_back();
    }
    return part;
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
    const std::uint64_t period = std::min(generator.seed_period().max(), max_span) + 1;
    return {seeds.first(), std::min({seeds.span(), period, max_span}) + 1};
  }

  lcg::Recurrence step_;
  SearchMethod method_ = SearchMethod::seeds;
  std::vector<Segment> left_;
  Seconds time_per_state_{};
  std::uint64_t part_size_ = 0;
};

}  // namespace gridwit::mines::detail
