// Generators as their platforms' documents define them, and a search that tries every seed.
#pragma once

#include <cstdint>
#include <vector>

namespace reference {

/// java.util.Random.
class JavaRandom {
 public:
  explicit JavaRandom(std::uint64_t state) : state_(state) {}

  std::int64_t next(int bits) {
    state_ = (state_ * 0x5DEECE66D + 11) % (1ULL << 48);
    return static_cast<std::int32_t>(static_cast<std::uint32_t>(state_ >> (48 - bits)));
  }

  std::int64_t next_int(std::int64_t bound) {
    std::int64_t bits = next(31);
    if ((bound & (bound - 1)) == 0) {
      return (bound * bits) >> 31;
    }
    while (bits - bits % bound + bound - 1 >= (1LL << 31)) {
      bits = next(31);
    }
    return bits % bound;
  }

 private:
  std::uint64_t state_;
};

/// The seeds from 1 to `last` whose minstd values mod `Bound` are `values`, by trying each until
/// its first wrong value.
template <std::uint64_t Bound>
std::vector<std::uint64_t> minstd_seeds(const std::vector<std::uint64_t>& values,
                                        std::uint64_t last) {
  std::vector<std::uint64_t> seeds;
  for (std::uint64_t seed = 1; seed <= last; ++seed) {
    std::uint64_t state = seed;
    auto value = values.begin();
    for (; value != values.end(); ++value) {
      state = state * 48271 % 2147483647;
      if (state % Bound != *value) {
        break;
      }
    }
    if (value == values.end()) {
      seeds.push_back(seed);
    }
  }
  return seeds;
}

}  // namespace reference
