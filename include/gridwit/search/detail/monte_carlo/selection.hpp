// Which child to visit next. UCT (Kocsis and Szepesvari) takes the one with the highest urgency,
//
//     mean + exploration * weight * sqrt(ln(parent's visits) / (visits + 1))
//
// The parent's visits are rounded up to a power of two here. So a child's urgency changes only when
// it is visited or its parent's visits double, and it is worked out then and stored. Selection is
// the maximum of a few adjacent integers.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <gridwit/search/detail/monte_carlo/node.hpp>

namespace gridwit::search::detail::mcts {

/// The child's place among its siblings rides along, so that the maximum also says whose it is:
///
///     | whole part: 4 bits | fraction: 16 bits | slot: 12 bits |
using Urgency = std::uint32_t;
inline constexpr unsigned slot_bits = 12;
inline constexpr Urgency slot_mask = (1U << slot_bits) - 1;
inline constexpr int urgency_one = 1 << 16;

/// That of a child which can teach its parent nothing more. Every other is higher.
inline constexpr Urgency closed = 0;

/// That of a child without visits or prior: above all others, in an order that `salt` shuffles.
[[nodiscard]] GRIDWIT_INLINE Urgency first_play_urgency(Index slot, std::uint32_t salt) {
  constexpr Urgency highest_whole_part = 0xF0000000;
  return highest_whole_part | ((slot + 1) * salt >> 4U & ~slot_mask) | slot;
}

[[nodiscard]] GRIDWIT_INLINE Urgency most_urgent(const Relaxed<Urgency>* siblings, Index count) {
  Urgency best = closed;
  for (Index slot = 0; slot < count; ++slot) {
    const Urgency urgency = siblings[slot].get();
    best = urgency > best ? urgency : best;
  }
  return best;
}

class Uct {
 public:
  /// Up to this, an urgency stays below `first_play_urgency`.
  static constexpr int max_exploration = 3;

  explicit Uct(double exploration) {
    constexpr double ln_2 = 0.693147;
    for (int bits = 0; bits <= Tally::Visits::end; ++bits) {
      const double log_visits = ln_2 * (bits < first_step_bits ? first_step_bits : bits);
      factors_[bits] = static_cast<float>(exploration * urgency_one * std::sqrt(log_visits));
    }
  }

  /// Whether the children's urgencies go out of date as their parent's visits rise: whether the
  /// highest bit that changes is a new one, and beyond the first step.
  [[nodiscard]] GRIDWIT_INLINE static bool steps_between(int before, int after) {
    return (before ^ after) > (before | ((1 << first_step_bits) - 1));
  }

  /// The part of the formula that siblings share.
  [[nodiscard]] GRIDWIT_INLINE float factor(int parent_visits) const {
    return factors_[std::bit_width(static_cast<unsigned>(parent_visits) | 1U)];
  }

  /// The two terms are added as integers, because kernels differ in how they round `a * b + c`.
  template <Game G>
  [[nodiscard]] GRIDWIT_INLINE static Urgency urgency(const Node<G>& node, Tally tally, Index slot,
                                                      float factor) {
    if constexpr (hooks::prior<G>) {
      factor *= node.weight;
    }
    const float share = 1 / static_cast<float>(tally.visits() + 1);
    const std::int64_t sum = (tally.points() + draw_points) * (urgency_one / win_points);
    const int mean = static_cast<int>(static_cast<float>(sum) * share);
    const int bonus = static_cast<int>(factor * std::sqrt(share));
    return static_cast<Urgency>(mean + bonus + 1) << slot_bits | slot;
  }

 private:
  /// Parents with up to 2 to this power of visits all have one factor.
  static constexpr int first_step_bits = 6;

  float factors_[Tally::Visits::end + 1]{};
};

}  // namespace gridwit::search::detail::mcts
