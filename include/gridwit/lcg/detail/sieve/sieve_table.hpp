// Tests 1,024 states of a progression against one constraint, with one table lookup.
//
// Let y be the constraint's value at the first state of a block. At state j it is (y + o_j) mod m,
// where the offsets o_j = j * step mod m are the same for every block. So which states pass depends
// only on y mod the divisor. The table has a row for each of 128 buckets of that remainder, and in
// it a bit for each state that might pass. It may let through a state that fails, but never stops
// one that passes.
//
// Buckets add like rounded numbers. If two numbers are in buckets s and t, their sum is in bucket
// s + t, s + t + 1 or, since `Buckets` can be a hair low, s + t + 2: there is a carry of up to 2.
//
// Where the divisor is not m, it also matters whether y + o_j wraps past m, as that takes m off the
// remainder. The buckets of m nearly always tell. If y is in bucket 100 of 128:
//
//     bucket of o_j    0 ....... 25 | 26    27 | 28 ....... 127
//     y + o_j wraps        never    |  perhaps |     always
//     row to use           y        |  either  |     y - m
#pragma once

#include <algorithm>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <gridwit/lcg/detail/constraints/constraint.hpp>
#include <gridwit/lcg/detail/sieve/bit_block.hpp>
#include <gridwit/lcg/detail/sieve/buckets.hpp>
#include <vector>

namespace gridwit::lcg::detail {

class SieveTable {
 public:
  /// For progressions whose states are `stride` apart.
  SieveTable(const Constraint& constraint, std::uint64_t stride)
      : map_(constraint.map()),
        of_divisor_(constraint.divisor()),
        of_modulus_(constraint.modulus()),
        passing_(buckets),
        offsets_from_(constraint.takes_remainder() ? buckets + 1 : 0) {
    const Modulus m = constraint.modulus();
    const std::uint64_t step = constraint.gain(stride);
    std::vector<BitBlock> offsets_in(buckets);  // By bucket of the divisor.
    std::uint64_t offset = 0;
    for (std::size_t j = 0; j < BitBlock::size; ++j, offset = m.add(offset, step)) {
      offsets_in[of_divisor_.bucket_of(offset)].set(j);
      if (constraint.takes_remainder()) {
        offsets_from_[of_modulus_.bucket_of(offset)].set(j);
      }
    }
    block_step_ = offset;
    fill_passing(passing_sums(constraint), offsets_in);
    if (constraint.takes_remainder()) {
      // Rounded up, so that a fraction less this is still never too large.
      const std::uint64_t m_mod_divisor = constraint.divisor().multiply(1, largest(m), 1);
      fraction_of_m_ = of_divisor_.fraction_of(m_mod_divisor) + Buckets::max_error;
      for (std::size_t bucket = buckets; bucket-- > 0;) {
        offsets_from_[bucket] ^= offsets_from_[bucket + 1];
      }
    }
  }

  /// About what fraction of all states the table of `constraint` would let through.
  [[nodiscard]] static double density_of(const Constraint& constraint) {
    const double passing = static_cast<double>(passing_sums(constraint).count()) / buckets;
    // A small divisor has too few remainders to fill the buckets, so their count is no guide.
    return (std::max)(passing, constraint.density()) +
           (constraint.takes_remainder() ? 1.0 / buckets : 0);
  }

  /// The y of a block that starts at `first`.
  [[nodiscard]] std::uint64_t value_at(State first) const noexcept { return map_(first); }

  /// Rules out the states that fail, and moves `y` on to the next block.
  template <Kernel K>
  GRIDWIT_INLINE void filter(std::uint64_t& y, Survivors<K>& survivors) const noexcept {
    const std::uint64_t fraction = of_divisor_.fraction_of(y);
    const BitBlock& passing = passing_[Buckets::bucket_at(fraction)];
    if (offsets_from_.empty()) {
      survivors.keep(passing);
    } else {
      const BitBlock& passing_if_wrapped = passing_[Buckets::bucket_at(fraction - fraction_of_m_)];
      const std::size_t always_from = buckets - of_modulus_.bucket_of(y);
      const std::size_t perhaps_from = always_from - (std::min)(always_from, max_carry);
      survivors.keep_either(passing, offsets_from_[always_from], passing_if_wrapped,
                            offsets_from_[perhaps_from]);
    }
    y = map_.modulus().add(y, block_step_);
  }

 private:
  static constexpr std::size_t buckets = Buckets::count;
  static constexpr std::size_t max_carry = 2;
  using BucketSet = std::bitset<buckets>;

  /// The sums of two bucket numbers, mod 128, from which a carry can reach an allowed value.
  [[nodiscard]] static BucketSet passing_sums(const Constraint& constraint) {
    const Buckets of_divisor(constraint.divisor());
    BucketSet sums;
    for (const Interval piece : constraint.allowed()) {
      // Both ends are a lap ahead, so that `first` is not negative. The top end's bucket may be the
      // one after that which `bucket_of` gives.
      const std::size_t first = buckets + of_divisor.bucket_of(piece.low) - max_carry;
      const std::size_t last = buckets + of_divisor.bucket_of(piece.high) + 1;
      for (std::size_t sum = first; sum <= last; ++sum) {
        sums[sum % buckets] = true;
      }
    }
    return sums;
  }

  /// Row s is the union of `offsets_in[t]` over the t for which s + t passes. From one row to the
  /// next, it gains or loses only those at the edges of the passing sums.
  void fill_passing(const BucketSet& sums, const std::vector<BitBlock>& offsets_in) {
    Indices edges;
    for (std::size_t sum = 0; sum < buckets; ++sum) {
      if (sums[sum]) {
        passing_[0] ^= offsets_in[sum];
      }
      if (sums[sum] != sums[(sum + buckets - 1) % buckets]) {
        edges.push_back(sum);
      }
    }
    for (std::size_t row = 1; row < buckets; ++row) {
      passing_[row] = passing_[row - 1];
      for (const std::size_t edge : edges) {
        passing_[row] ^= offsets_in[(edge + buckets - row) % buckets];
      }
    }
  }

  Recurrence map_;
  Buckets of_divisor_;
  Buckets of_modulus_;
  std::uint64_t fraction_of_m_ = 0;  // What a wrap takes off the fraction of the divisor.
  std::uint64_t block_step_ = 0;     // What y gains from one block to the next.
  std::vector<BitBlock> passing_;    // By the bucket of y mod the divisor.
  // Entry t has the offsets in buckets t to 127 of m. Empty if the divisor is m.
  std::vector<BitBlock> offsets_from_;
};

}  // namespace gridwit::lcg::detail
