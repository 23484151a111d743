// The distances from one state to many others.
//
// Under a power of two, a jump of 2^k steps leaves some low bits alone and flips the next, and the
// bit that it flips rises with k. So the lowest bit in which two states differ says which jump to
// take, and the distance comes out a bit at a time, as in O'Neill's PCG library.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <gridwit/lcg/distance.hpp>
#include <optional>

namespace gridwit::lcg::detail {

class Odometer {
 public:
  Odometer(const Recurrence& step, State from)
      : step_(step),
        from_(from),
        by_bits_(step.modulus().is_power_of_two() && step.multiplier() % 2 == 1) {
    std::uint64_t steps = 1;
    for (Recurrence jump = step; by_bits_ && jump(from) != from;
         jump = jump.then(jump), steps *= 2) {
      jumps_[lowest_bit(jump(from) ^ from)] = {jump.multiplier(), jump.increment(), steps};
    }
  }

  [[nodiscard]] bool is_quick() const noexcept { return by_bits_; }
  /// About the time of a call, in the unit of cost.hpp.
  [[nodiscard]] double cost() const noexcept { return by_bits_ ? 100 : 1e6; }

  /// The fewest steps, if any lead there. It throws as `distance` does.
  [[nodiscard]] std::optional<std::uint64_t> steps_to(State to) const {
    if (!by_bits_) {
      return distance(step_, from_, to);
    }
    std::uint64_t steps = 0;
    for (State state = from_; state != to;) {
      const Jump& jump = jumps_[lowest_bit(state ^ to)];
      if (jump.steps == 0) {
        return std::nullopt;
      }
      state = (jump.multiplier * state + jump.increment) & largest(step_.modulus());
      steps += jump.steps;
    }
    return steps;
  }

 private:
  struct Jump {
    std::uint64_t multiplier = 0, increment = 0, steps = 0;
  };

  [[nodiscard]] static std::size_t lowest_bit(std::uint64_t bits) noexcept {
    return static_cast<std::size_t>(std::countr_zero(bits));
  }

  Recurrence step_;
  State from_;
  bool by_bits_;
  /// By the bit that each flips.
  std::array<Jump, 64> jumps_{};
};

}  // namespace gridwit::lcg::detail
