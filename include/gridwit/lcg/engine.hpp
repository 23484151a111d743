// A generator whose constants are known at compile time. It stands in for
// std::linear_congruential_engine, and can also jump and step back.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <gridwit/lcg/recurrence.hpp>
#include <istream>
#include <ostream>

namespace gridwit::lcg {

namespace detail {

template <class Sequence>
concept SeedSequence = requires(Sequence& sequence, std::uint32_t* words) {
  sequence.generate(words, words);
};

}  // namespace detail

/// x' = (A * x + C) mod M. As in the standard, an M of zero stands for 2^64.
template <std::uint64_t A, std::uint64_t C, std::uint64_t M>
class Engine {
  static_assert(M != 1, "The modulus must be at least 2, or 0 for 2^64.");
  static_assert(M == 0 || (A < M && C < M), "The multiplier and increment must be below M.");

 public:
  using result_type = std::uint64_t;

  static constexpr Recurrence recurrence{A, C, Modulus::above(M - 1)};
  static constexpr result_type default_seed = 1;

  constexpr Engine() noexcept = default;
  constexpr explicit Engine(result_type value) noexcept { seed(value); }

  template <detail::SeedSequence Sequence>
  explicit Engine(Sequence& sequence) {
    seed(sequence);
  }

  /// The state becomes `value` mod M, or 1 where zero would never change.
  constexpr void seed(result_type value = default_seed) noexcept {
    const State state = recurrence.modulus().reduce(value);
    state_ = C == 0 && state == 0 ? 1 : state;
  }

  /// Seeds by the standard's rule, which passes over the sequence's first three words.
  template <detail::SeedSequence Sequence>
  void seed(Sequence& sequence) {
    constexpr std::size_t count = recurrence.modulus().bits() > 32 ? 5 : 4;
    std::array<std::uint32_t, 5> words{};
    sequence.generate(words.data(), words.data() + count);
    seed((result_type{words[4]} << 32U) | words[3]);
  }

  [[nodiscard]] static constexpr result_type(min)() noexcept { return C == 0 ? 1 : 0; }
  [[nodiscard]] static constexpr result_type(max)() noexcept { return M - 1; }

  [[nodiscard]] constexpr State state() const noexcept { return state_; }

  /// Steps, and returns the new state.
  constexpr result_type operator()() noexcept {
    if constexpr (M != 0 && (max)() <= 0xFFFFFFFF) {
      state_ = (A * state_ + C) % M;  // Fits in 64 bits, and compiles to no division.
    } else {
      state_ = recurrence(state_);
    }
    return state_;
  }

  /// Jumps ahead. O(log steps).
  constexpr void discard(std::uint64_t steps) noexcept { state_ = recurrence.jump(steps)(state_); }

  /// Jumps back. O(log steps).
  constexpr void step_back(std::uint64_t steps = 1) noexcept {
    constexpr auto back = recurrence.inverse();
    static_assert(back.has_value(), "A multiplier that shares a factor with M cannot step back.");
    state_ = back->jump(steps)(state_);
  }

  friend constexpr bool operator==(const Engine&, const Engine&) = default;

  friend std::ostream& operator<<(std::ostream& output, const Engine& engine) {
    const auto flags = output.flags(std::ios_base::dec | std::ios_base::left);
    output << engine.state_;
    output.flags(flags);
    return output;
  }

  /// A number that is no state fails the stream and leaves the engine as it was.
  friend std::istream& operator>>(std::istream& input, Engine& engine) {
    const auto flags = input.flags(std::ios_base::dec | std::ios_base::skipws);
    State state = 0;
    const bool valid = input >> state && state <= (max)();
    input.flags(flags);
    if (valid) {
      engine.state_ = state;
    } else {
      input.setstate(std::ios_base::failbit);
    }
    return input;
  }

 private:
  State state_ = default_seed;
};

using Minstd0 = Engine<16807, 0, 2147483647>;
using Minstd = Engine<48271, 0, 2147483647>;

}  // namespace gridwit::lcg
