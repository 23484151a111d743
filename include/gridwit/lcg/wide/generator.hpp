// Runs a generator whose modulus has up to 1,024 bits. It mirrors `lcg::Generator` and
// `lcg::Stream`.
#pragma once

#include <gridwit/lcg/draw.hpp>
#include <gridwit/lcg/generator.hpp>
#include <gridwit/lcg/wide/integer.hpp>
#include <optional>
#include <string>
#include <utility>

namespace gridwit::lcg::wide {

namespace detail {

[[nodiscard]] inline std::optional<InputError> modulus_error(const Integer& modulus) {
  if (modulus < 1 || bits_in(modulus - 1) > max_bits) {
    return input_error("the modulus must be from 1 to 2^", max_bits);
  }
  return std::nullopt;
}

}  // namespace detail

class Recurrence {
 public:
  /// The multiplier and the increment are reduced by the modulus.
  /// Throws `InputError` unless that is from 1 to 2^1024.
  Recurrence(const Integer& multiplier, const Integer& increment, Integer modulus)
      : modulus_(std::move(modulus)) {
    if (const auto error = detail::modulus_error(modulus_)) {
      gridwit::detail::raise(*error);
    }
    multiplier_ = detail::residue(multiplier, modulus_);
    increment_ = detail::residue(increment, modulus_);
  }

  [[nodiscard]] const Integer& multiplier() const noexcept { return multiplier_; }
  [[nodiscard]] const Integer& increment() const noexcept { return increment_; }
  [[nodiscard]] const Integer& modulus() const noexcept { return modulus_; }

  /// The state after `state`.
  [[nodiscard]] Integer operator()(const Integer& state) const {
    return detail::residue(multiplier_ * state + increment_, modulus_);
  }

  /// This rule, then `next`. Precondition: the modulus of `next` divides this one's.
  [[nodiscard]] Recurrence then(const Recurrence& next) const {
    return {next.multiplier_ * multiplier_, next(increment_), next.modulus_};
  }

  /// The rule that steps back, unless the multiplier shares a factor with the modulus.
  [[nodiscard]] std::optional<Recurrence> inverse() const {
    const auto [divisor, back, unused] = detail::bezout(multiplier_, modulus_);
    return divisor == 1 ? std::optional(Recurrence(back, -back * increment_, modulus_))
                        : std::nullopt;
  }

  /// The rule that takes `steps` steps at once, in O(log steps). Throws `InputError` if they are
  /// negative and there is no inverse.
  [[nodiscard]] Recurrence jump(const Integer& steps) const {
    std::optional<Recurrence> square = steps < 0 ? inverse() : *this;
    if (!square) {
      detail::refuse(
          "this generator cannot step back: its multiplier shares a factor with its modulus");
    }
    Recurrence result(1, 0, modulus_);
    for (Integer rest = abs(steps); rest != 0; rest >>= 1U, square = square->then(*square)) {
      result = bit_test(rest, 0) ? result.then(*square) : result;
    }
    return result;
  }

  friend bool operator==(const Recurrence&, const Recurrence&) = default;

 private:
  Integer multiplier_, increment_, modulus_;
};

/// Its seed is its state.
struct Generator {
  Recurrence recurrence;
  /// The bits that are output, or nothing for the whole state. Needs m to be a power of two.
  std::optional<BitRange> output_bits{};
};

namespace detail {

/// One draw on one generator. It cuts the field (state mod `modulus`) >> `shift` out of the state,
/// and gives that mod `count`, or that scaled to below `count`, plus an offset.
struct Sampler {
  Integer modulus;
  unsigned shift = 0;
  Integer count;
  bool takes_remainder = false;
  Integer offset;

  [[nodiscard]] Integer fields() const { return ((modulus - 1) >> shift) + 1; }

  [[nodiscard]] Integer value_of(const Integer& state) const {
    const Integer field = (state % modulus) >> shift;
    return (takes_remainder ? field % count : field * count / fields()) + offset;
  }
};

[[nodiscard]] inline std::optional<InputError> draw_error(const Generator& generator, Draw draw) {
  const Integer& modulus = generator.recurrence.modulus();
  const int bits = bits_in(modulus - 1);
  if (const auto range = generator.output_bits) {
    if (modulus != power_of_two(bits)) {
      return InputError("output bits need a modulus that is a power of two");
    }
    if (range->low < 0 || range->low > range->high || range->high >= bits) {
      return InputError("the output bits must run from high to low, within the state");
    }
  }
  using enum Draw::Kind;
  const bool counts =
      draw.kind == mod || draw.kind == bounded || draw.kind == range || draw.kind == top;
  if (draw.kind != raw && !counts) {
    return input_error("past 64 bits the draws are raw, mod:N, int:N, range:LO..HI and top:B, not ",
                       draw);
  }
  if (counts &&
      (draw.argument == 0 || (draw.kind == top && draw.argument > static_cast<unsigned>(bits)))) {
    return input_error("this generator, of ", bits, " bits, has no draw ", draw);
  }
  return std::nullopt;
}

/// Throws `InputError` if the generator has no such draw.
[[nodiscard]] inline Sampler sampler_for(const Generator& generator, Draw draw) {
  if (const auto error = draw_error(generator, draw)) {
    gridwit::detail::raise(*error);
  }
  Sampler sampler{generator.recurrence.modulus(), 0, draw.argument, draw.kind == Draw::Kind::mod,
                  Integer(draw.low) + draw.offset};
  if (draw.kind == Draw::Kind::top) {
    sampler.shift =
        static_cast<unsigned>(bits_in(sampler.modulus - 1)) - static_cast<unsigned>(draw.argument);
  } else if (const auto bits = generator.output_bits) {
    sampler.modulus = power_of_two(bits->high + 1);
    sampler.shift = static_cast<unsigned>(bits->low);
  }
  if (draw.kind == Draw::Kind::top || draw.kind == Draw::Kind::raw) {
    sampler.count = sampler.fields();
  }
  return sampler;
}

}  // namespace detail

class Stream {
 public:
  /// Starts at `state` mod m.
  Stream(Generator generator, const Integer& state)
      : generator_(std::move(generator)),
        state_(detail::residue(state, generator_.recurrence.modulus())) {}

  [[nodiscard]] const Generator& generator() const noexcept { return generator_; }
  [[nodiscard]] const Integer& state() const noexcept { return state_; }

  /// Makes one draw: `raw`, `mod`, `bounded`, `in_range` or `top`. Throws `InputError` for another.
  Integer next(Draw draw = raw) {
    const detail::Sampler sampler = detail::sampler_for(generator_, draw);
    return sampler.value_of(state_ = generator_.recurrence(state_));
  }

  /// Jumps ahead, or back if `steps` is negative. It costs and throws as `Recurrence::jump` does.
  void discard(const Integer& steps) { state_ = generator_.recurrence.jump(steps)(state_); }

 private:
  Generator generator_;
  Integer state_;
};

}  // namespace gridwit::lcg::wide
