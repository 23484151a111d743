// A run of seeds, which splits into parts exactly.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <gridwit/core/error.hpp>
#include <optional>
#include <string>

namespace gridwit::lcg {

/// What a generator's seeding call takes.
using Seed = std::uint64_t;

namespace detail {

[[nodiscard]] inline InputError backward_seed_range(Seed first, Seed last) {
  return gridwit::detail::input_error("the seed range ", first, "..", last,
                                      " ends before it starts");
}

}  // namespace detail

/// The seeds from `first()` to `last()`, both included. Never empty.
class SeedRange {
 public:
  /// Throws `InputError` if `last` is below `first`.
  constexpr SeedRange(Seed first, Seed last) : first_(first), last_(last) {
    if (last < first) {
      gridwit::detail::raise(detail::backward_seed_range(first, last));
    }
  }

  [[nodiscard]] constexpr Seed first() const noexcept { return first_; }
  [[nodiscard]] constexpr Seed last() const noexcept { return last_; }

  /// One less than the number of seeds, so that it always fits.
  [[nodiscard]] constexpr std::uint64_t span() const noexcept { return last_ - first_; }

  [[nodiscard]] constexpr bool contains(Seed seed) const noexcept {
    return seed >= first_ && seed <= last_;
  }

  /// Part `index`, from zero, of `count` parts that hold every seed once, in order, and differ in
  /// size by at most one. With more parts than seeds, the last ones are empty.
  /// Precondition: `index < count`.
  [[nodiscard]] constexpr std::optional<SeedRange> part(std::uint64_t index,
                                                        std::uint64_t count) const {
    assert(index < count);
    if (index > span()) {
      return std::nullopt;
    }
    const std::uint64_t size = span() / count;
    const std::uint64_t longer = span() % count + 1;  // So many parts hold one seed more.
    const Seed start = first_ + index * size + (std::min)(index, longer);
    return SeedRange(start, start + size - (index < longer ? 0 : 1));
  }

  friend constexpr bool operator==(const SeedRange&, const SeedRange&) = default;

 private:
  Seed first_;
  Seed last_;
};

/// "100..10000".
[[nodiscard]] inline std::string to_string(SeedRange seeds) {
  return std::to_string(seeds.first()) + ".." + std::to_string(seeds.last());
}

}  // namespace gridwit::lcg
