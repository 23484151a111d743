// The common root, and the modulus, of polynomials that all vanish at the multiplier.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridwit/lcg/wide/integer.hpp>
#include <utility>
#include <vector>

namespace gridwit::lcg::wide::detail {

/// From the constant term up.
using Polynomial = std::vector<Integer>;

/// The magnitude of their resultant, which every modulus under which they share a root divides. It
/// is the determinant of Sylvester's matrix, by Bareiss's elimination, whose divisions are all
/// exact. Precondition: neither is constant.
[[nodiscard]] inline Integer resultant(const Polynomial& one, const Polynomial& other) {
  const std::size_t size = one.size() + other.size() - 2;
  std::vector<Polynomial> rows;
  for (const Polynomial* each : {&one, &other}) {
    for (std::size_t shift = 0; shift + each->size() <= size; ++shift) {
      std::copy(each->begin(), each->end(),
                rows.emplace_back(size).begin() + static_cast<std::ptrdiff_t>(shift));
    }
  }
  Integer last_pivot = 1;
  for (std::size_t k = 0; k < size; ++k) {
    const auto here = rows.begin() + static_cast<std::ptrdiff_t>(k);
    const auto pivot =
        std::find_if(here, rows.end(), [k](const Polynomial& row) { return row[k] != 0; });
    if (pivot == rows.end()) {
      return 0;
    }
    std::iter_swap(here, pivot);
    for (std::size_t i = k + 1; i < size; ++i) {
      for (std::size_t j = k + 1; j < size; ++j) {
        rows[i][j] = (rows[i][j] * rows[k][k] - rows[i][k] * rows[k][j]) / last_pivot;
      }
    }
    last_pivot = rows[k][k];
  }
  return abs(last_pivot);
}

/// The ideal that some polynomials and a number generate, in Hermite normal form: for each degree,
/// the member with the least leading coefficient. With enough of them it comes down to m and x - a.
class Ideal {
 public:
  /// For polynomials of up to `size` coefficients. Precondition: `number` is positive.
  Ideal(const Integer& number, std::size_t size) {
    while (least_.size() < size) {
      least_.emplace_back(least_.size() + 1).back() = number;
    }
  }

  void add(Polynomial member) {
    for (std::vector<Polynomial> pending{std::move(member)}; !pending.empty();) {
      Polynomial rest = std::move(pending.back());
      pending.pop_back();
      for (; !rest.empty(); rest.pop_back()) {
        if (eliminate_leading(rest) && rest.size() < least_.size()) {
          Polynomial& times_x = pending.emplace_back(least_[rest.size() - 1]);
          times_x.insert(times_x.begin(), 0);
        }
      }
    }
  }

  /// Its least positive number.
  [[nodiscard]] const Integer& modulus() const noexcept { return least_[0][0]; }

  /// The x at which its member of degree one vanishes. The step divides `modulus()`.
  [[nodiscard]] ResidueClass root() const {
    const Integer step = modulus() / least_[1][1];
    return {residue(-least_[1][0] / least_[1][1], step), step};
  }

 private:
  /// Euclid's algorithm on the leading coefficients of `rest` and of the member of its degree. It
  /// leaves zero in the first, and says whether the second has changed.
  bool eliminate_leading(Polynomial& rest) {
    Polynomial& kept = least_[rest.size() - 1];
    const Integer number = modulus(), lead = residue(rest.back() - 1, number) + 1;
    const bool divides = lead % kept.back() == 0;
    const auto [divisor, of_kept, of_rest] =
        divides ? Bezout{kept.back(), 1, 0} : bezout(kept.back(), lead);
    const Integer kept_part = kept.back() / divisor, rest_part = lead / divisor;
    for (std::size_t i = 0; i + 1 < rest.size(); ++i) {
      const Integer old = kept[i];
      kept[i] = divides ? old : (of_kept * old + of_rest * rest[i]) % number;
      rest[i] = (kept_part * rest[i] - rest_part * old) % number;
    }
    kept.back() = divisor;
    return !divides;
  }

  std::vector<Polynomial> least_;
};

}  // namespace gridwit::lcg::wide::detail
