// Turns a condition on a remainder into one on a range, by multiplying.
//
// The residues y of m whose remainder by d is small are y = i + d * q, for small i and q up to
// m / d. They lie all round the circle. But if u * d = r (mod m), then
//
//     u * y = u * i + r * q  (mod m),
//
// which is small if both u and r are. The pairs (u, r) for which neither can be bettered are the
// rows of the extended Euclidean algorithm on m and d; they are the convergents of d / m.
//
// For example, take m = 101, d = 10 and i up to 1, so that y is one of 0, 1, 10, 11, ... 100:
//
//       u     r    u * i + r * q
//       1    10      0 to 101        no use
//     -10     1    -10 to 10         so (-10 * y + 10) mod 101 <= 20
//
// Where i can only be 0 and d has an inverse, that inverse is the best u.
#pragma once

#include <cstdint>
#include <gridwit/lcg/recurrence.hpp>
#include <optional>

namespace gridwit::lcg::detail {

/// An affine map that takes every number of some set to at most `limit`.
struct BoundingMap {
  Recurrence map;
  std::uint64_t limit = 0;
};

/// The best such map for the numbers i + divisor * q, with i up to `max_i` and q up to `max_q`.
/// Nothing if even that one leaves most residues in range.
[[nodiscard]] inline std::optional<BoundingMap> find_small_multiplier(Modulus modulus,
                                                                      Modulus divisor,
                                                                      std::uint64_t max_i,
                                                                      std::uint64_t max_q) {
  // Invariant: (negative ? -u : u) * divisor = r (mod modulus). Signs alternate from row to row.
  struct Row {
    std::uint64_t u;
    std::uint64_t r;
    bool negative;
  };
  const std::uint64_t d = modulus.reduce(largest(divisor) + 1);
  // The textbook starts from the row (0, m), but m may be 2^64. This one is that less (1, d), and
  // leads to the same next row.
  Row previous{1, modulus.negate(d), true};
  Row row{1, d, false};

  std::optional<BoundingMap> best;
  double best_width = 0.9 * modulus.as_double();
  for (;;) {
    const double width = static_cast<double>(row.u) * static_cast<double>(max_i) +
                         static_cast<double>(row.r) * static_cast<double>(max_q) + 1;
    if (width < best_width) {
      best_width = width;
      // A negative multiplier reaches down to -u * max_i, which the increment brings up to zero.
      const Recurrence map = row.negative
                                 ? Recurrence(modulus.negate(row.u), row.u * max_i, modulus)
                                 : Recurrence(row.u, 0, modulus);
      best = {map, row.u * max_i + row.r * max_q};
    }
    if (row.r <= 1) {
      return best;
    }
    const Row next{previous.u + previous.r / row.r * row.u, previous.r % row.r, !row.negative};
    previous = row;
    row = next;
  }
}

}  // namespace gridwit::lcg::detail
