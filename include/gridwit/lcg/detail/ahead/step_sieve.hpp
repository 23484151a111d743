// Finds the places among some thousands in a row that have a fingerprint: the hot loop of `when`.
//
// Value j of a block is y + (1 + a + ... + a^(j-1)) * c, where y is its first and c is the change
// in one step. As a fraction of the modulus, in 64-bit fixed point, that is y / m + F_j * c with
// the whole part overflowing away, so no state waits for another and none needs a division. The
// table is laid out so that a lane's eight bytes are those of eight steps in a row, and no shuffle
// is needed to store them.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <gridwit/detail/simd/mask.hpp>
#include <gridwit/lcg/detail/ahead/fingerprint.hpp>
#include <gridwit/lcg/detail/sieve/bit_block.hpp>
#include <utility>
#include <vector>

namespace gridwit::lcg::detail {

class StepSieve {
 public:
  /// The places that one call covers.
  static constexpr std::size_t block = 2048;

  /// Precondition: the machine is little-endian.
  StepSieve(Fingerprint print, const Recurrence& step, Kernel kernel)
      : print_(std::move(print)), step_(step), dispatch_(kernel), factors_(steps) {
    const Modulus m = print_.reader.modulus();
    // A modulus that is no power of two leaves an error of up to c / 2, and c is below m. The lift
    // keeps the sum, even when cut to its top half, from falling short of y.
    lift_ = m.is_power_of_two() ? 0 : (std::uint64_t{1} << 32U) + largest(m) / 2 + 4;
    std::uint64_t sum = 0;
    for (std::size_t j = 0; j < steps; ++j, sum = m.multiply(sum, step.multiplier(), 1)) {
      factors_[j / 64 * 64 + j % 8 * 8 + j % 64 / 8] = nearest_fraction(sum, m);
    }
    if (print_.first_rejected) {
      rejected_from_ =
          static_cast<std::uint32_t>(nearest_fraction(*print_.first_rejected, m) >> 32U);
    }
    reciprocal_ = nearest_fraction(1, print_.reader.divisor());
  }

  /// Sets `left` to the places that may fit, ascending, counted from `state`.
  void sift(State state, Indices& left) const {
    left.clear();
    dispatch_([this, state, &left]<Kernel K>(simd::On<K>) GRIDWIT_INLINE_LAMBDA {
      alignas(simd::max_bytes) std::array<std::uint8_t, steps> bytes;
      if (read_bytes<K>(state, bytes.data())) {
        match<K>(bytes.data(), left);
        return;
      }
      for (std::size_t place = 0; place < block; ++place) {
        left.push_back(place);
      }
    });
  }

 private:
  static constexpr std::size_t steps = block + 64;
  static_assert(Fingerprint::max_offset <= steps - block && block % 512 == 0);

  /// `residue` / `modulus`, in units of 2^-64.
  [[nodiscard]] static std::uint64_t nearest_fraction(std::uint64_t residue,
                                                      Modulus modulus) noexcept {
    if (modulus.is_power_of_two()) {
      return modulus.bits() == 0 ? 0 : residue << (64 - modulus.bits());
    }
    return gridwit::detail::divide_wide({residue, largest(modulus) / 2}, largest(modulus) + 1)
        .quotient;
  }

  /// Returns false if a state may have been drawn again.
  template <Kernel K>
  GRIDWIT_INLINE bool read_bytes(State state, std::uint8_t* bytes) const {
    using Words = simd::Lanes<std::uint64_t, K>;
    const Modulus m = print_.reader.modulus();
    const Words reciprocal = reciprocal_;
    if (!print_.reader.takes_remainder()) {
      return read_with<K>(state, bytes,
                          [](const Words& fraction) GRIDWIT_INLINE_LAMBDA { return fraction; });
    }
    if (m.is_power_of_two()) {
      const Words shift = 64 - m.bits();
      return read_with<K>(state, bytes, [&](const Words& fraction) GRIDWIT_INLINE_LAMBDA {
        return (fraction >> shift) * reciprocal;
      });
    }
    const Words modulus = largest(m) + 1;
    return read_with<K>(state, bytes, [&](const Words& fraction) GRIDWIT_INLINE_LAMBDA {
      return ((fraction >> 32) * modulus >> 32) * reciprocal;
    });
  }

  /// `of_divisor` turns y / m into (y mod d) / d, for the divisor d.
  template <Kernel K, class OfDivisor>
  GRIDWIT_INLINE bool read_with(State state, std::uint8_t* bytes, OfDivisor of_divisor) const {
    using Words = simd::Lanes<std::uint64_t, K>;
    const State first = print_.to_first(state);
    const Recurrence& to_y = print_.reader.map();
    const Words start = nearest_fraction(to_y(first), to_y.modulus()) + lift_;
    const Words change = to_y.modulus().subtract(to_y(step_(first)), to_y(first));
    const Words top_byte = std::uint64_t{0xFF} << 56U;
    const std::uint64_t* factors = factors_.data();
    simd::Lanes<std::uint32_t, K> highest{};
    for (std::size_t group = 0; group < steps; group += 64) {
      for (std::size_t lane = 0; lane < 8; lane += Words::size) {
        Words packed{};
        GRIDWIT_UNROLL
        for (std::size_t row = 0; row < 8; ++row) {
          const std::size_t at = group + 8 * row + lane;
          const Words fraction = Words::load(factors + at) * change + start;
          highest = maximum(highest, fraction.template as<std::uint32_t>());
          packed = packed >> 8 | (of_divisor(fraction) & top_byte);
        }
        packed.template as<std::uint8_t>().store(bytes + group + 8 * lane);
      }
    }
    bool accepted = true;
    for (std::size_t lane = 1; lane < 2 * Words::size; lane += 2) {
      accepted = accepted && highest[lane] < rejected_from_;
    }
    return accepted || !print_.first_rejected;
  }

  template <Kernel K>
  GRIDWIT_INLINE void match(const std::uint8_t* bytes, Indices& left) const {
    using Bytes = simd::Lanes<std::uint8_t, K>;
    constexpr std::size_t together = 8;
    const Bytes span = print_.span;
    for (std::size_t start = 0; start < block; start += together * Bytes::size) {
      // The farthest that a place's bytes lie above the low ends of their ranges. With `{}`, GCC
      // would clear these in memory.
      Bytes farthest[together];
      GRIDWIT_UNROLL
      for (Bytes& each : farthest) {
        each = 0;
      }
      for (const Fingerprint::Test& test : print_.tests) {
        const Bytes low = test.low;
        GRIDWIT_UNROLL
        for (std::size_t i = 0; i < together; ++i) {
          farthest[i] = maximum(farthest[i],
                                Bytes::load(bytes + start + i * Bytes::size + test.offset) - low);
        }
      }
      Bytes least = farthest[0];
      GRIDWIT_UNROLL
      for (std::size_t i = 1; i < together; ++i) {
        least = minimum(least, farthest[i]);
      }
      if (any_within(least, span)) {
        GRIDWIT_UNROLL
        for (std::size_t i = 0; i < together; ++i) {
          list_within(farthest[i], span, start + i * Bytes::size, left);
        }
      }
    }
  }

  /// Whether a byte is at most `span`. Those become zero, and taking one from each byte then turns
  /// a top bit on only if some byte was zero.
  template <class Bytes>
  GRIDWIT_INLINE static bool any_within(const Bytes& bytes, const Bytes& span) {
    constexpr std::uint64_t ones = 0x0101010101010101;
    const auto excess = (maximum(bytes, span) ^ span).template as<std::uint64_t>();
    return bits_of(nonzero((excess - ones) & ~excess & ones * 0x80)) != 0;
  }

  template <class Bytes>
  GRIDWIT_INLINE static void list_within(const Bytes& bytes, const Bytes& span, std::size_t start,
                                         Indices& left) {
    if (any_within(bytes, span)) {
      for (std::size_t lane = 0; lane < Bytes::size; ++lane) {
        if (bytes[lane] <= span[0]) {
          left.push_back(start + lane);
        }
      }
    }
  }

  Fingerprint print_;
  Recurrence step_;
  simd::Dispatcher<> dispatch_;
  /// F_j.
  std::vector<std::uint64_t> factors_;
  std::uint64_t lift_ = 0;
  /// 2^64 / d.
  std::uint64_t reciprocal_ = 0;
  /// The top half of the least fraction that could be drawn again.
  std::uint32_t rejected_from_ = 0;
};

}  // namespace gridwit::lcg::detail
