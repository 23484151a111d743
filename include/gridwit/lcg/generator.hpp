// A generator as a platform ships it: a recurrence, a way to seed it, and the bits that it shows.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridwit/lcg/recurrence.hpp>
#include <gridwit/lcg/seed_range.hpp>
#include <optional>
#include <string_view>

namespace gridwit::lcg {

/// How a seed becomes the first state.
enum class Seeding {
  plain,          ///< seed mod m
  nonzero_state,  ///< seed mod m, and 1 if that is 0, as in the C++ standard
  nonzero_seed,   ///< a seed of 0 counts as 1, then mod m, as in glibc
  srand48,        ///< the seed's low 32 bits, then the 16 bits 0x330E; needs m = 2^48
  java,           ///< (seed xor a) mod m; needs m to be a power of two
};

/// Whose rules turn states into bounded numbers and reals.
enum class Platform {
  generic,    ///< both scale the output
  libstdcxx,  ///< a bounded number is std::uniform_int_distribution's
  drand48,    ///< a real is the whole state over m, and a bounded number is Perl's int(rand(n))
  java,       ///< java.util.Random, whose output is signed
  libcxx,     ///< as `libstdcxx`, but with the distributions of LLVM's library
};

/// The state's bits from `high` down to `low`, both included.
struct BitRange {
  int high = 0;
  int low = 0;

  friend constexpr bool operator==(const BitRange&, const BitRange&) = default;
};

struct Generator {
  Recurrence recurrence;
  /// The bits that are output, or nothing for the whole state. Needs m to be a power of two.
  std::optional<BitRange> output_bits{};
  Seeding seeding = Seeding::plain;
  Platform platform = Platform::generic;
  std::string_view name = "this generator";
  /// Where it is found, in a few words.
  std::string_view origin{};

  [[nodiscard]] constexpr Modulus modulus() const noexcept { return recurrence.modulus(); }

  /// What the generator outputs just after it has stepped to `state`, as an unsigned number.
  [[nodiscard]] constexpr std::uint64_t output(State state) const noexcept {
    if (!output_bits) {
      return state;
    }
    return Modulus::power_of_two(output_bits->high + 1).reduce(state) >> output_bits->low;
  }

  /// The state that seeding leaves, before any draw.
  [[nodiscard]] constexpr State state_of(Seed seed) const noexcept {
    switch (seeding) {
      case Seeding::plain: break;
      case Seeding::nonzero_state: return std::max<State>(modulus().reduce(seed), 1);
      case Seeding::nonzero_seed: return modulus().reduce(std::max<Seed>(seed, 1));
      case Seeding::srand48: return modulus().reduce((seed << 16U) + 0x330E);
      case Seeding::java: return modulus().reduce(seed ^ recurrence.multiplier());
    }
    return modulus().reduce(seed);
  }

  /// Seeds that differ by a multiple of this give the same state, but for glibc's seed 0.
  [[nodiscard]] constexpr Modulus seed_period() const noexcept {
    return seeding == Seeding::srand48 ? Modulus::power_of_two(32) : modulus();
  }

  /// The least seed in `seeds` that leaves `state`, if any does. A seed that is only an alias of
  /// 1, such as 0, is the last resort.
  [[nodiscard]] constexpr std::optional<Seed> seed_of(State state,
                                                      SeedRange seeds = {0, ~Seed{0}}) const {
    const Modulus period = seed_period();
    const auto least_like = [&](Seed residue, Seed from) -> std::optional<Seed> {
      const Seed seed = from + period.subtract(period.reduce(residue), period.reduce(from));
      const bool fits = seed >= from && seeds.contains(seed) && state_of(seed) == state;
      return fits ? std::optional(seed) : std::nullopt;
    };
    const Seed from = std::max<Seed>(seeds.first(), seeding == Seeding::nonzero_seed ? 1 : 0);
    const auto seed = least_like(unseed(state), from);
    return seed ? seed : least_like(0, seeds.first());
  }

 private:
  [[nodiscard]] constexpr Seed unseed(State state) const noexcept {
    if (seeding == Seeding::srand48) {
      return state >> 16U;
    }
    return seeding == Seeding::java ? state ^ recurrence.multiplier() : state;
  }
};

}  // namespace gridwit::lcg
