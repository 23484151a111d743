// Sets of 64-bit numbers, kept as sorted intervals.
#pragma once

#include <algorithm>
#include <cassert>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <gridwit/lcg/detail/arithmetic/sorting.hpp>
#include <gridwit/lcg/modulus.hpp>
#include <utility>
#include <vector>

namespace gridwit::lcg::detail {

/// From `low` to `high`, both included.
struct Interval {
  std::uint64_t low = 0;
  std::uint64_t high = 0;

  /// One less than the size, so that it always fits in 64 bits.
  [[nodiscard]] constexpr std::uint64_t span() const noexcept { return high - low; }
  [[nodiscard]] constexpr double size() const noexcept { return static_cast<double>(span()) + 1; }

  friend constexpr auto operator<=>(const Interval&, const Interval&) = default;
};

/// The residues from `start` to `start + span`, which may wrap round past zero.
struct CyclicInterval {
  std::uint64_t start = 0;
  std::uint64_t span = 0;
};

/// Invariant: the pieces ascend, and no two overlap or touch.
class IntervalSet {
 public:
  explicit IntervalSet(Interval only) : pieces_(1, only) {}

  /// The union of `pieces`.
  explicit IntervalSet(std::vector<Interval> pieces) : pieces_(std::move(pieces)) { normalise(); }

  [[nodiscard]] const Interval* begin() const noexcept { return pieces_.data(); }
  [[nodiscard]] const Interval* end() const noexcept { return pieces_.data() + pieces_.size(); }
  [[nodiscard]] bool empty() const noexcept { return pieces_.empty(); }
  [[nodiscard]] std::size_t piece_count() const noexcept { return pieces_.size(); }

  [[nodiscard]] bool contains(std::uint64_t number) const noexcept {
    if (pieces_.size() == 1) {
      return number - pieces_[0].low <= pieces_[0].span();  // A smaller number wraps to a huge one.
    }
    const Interval* piece =
        std::partition_point(begin(), end(), [=](Interval each) { return each.high < number; });
    return piece != end() && piece->low <= number;
  }

  /// Whether it holds every residue.
  [[nodiscard]] bool covers(Modulus modulus) const noexcept {
    return !empty() && pieces_[0].low == 0 && pieces_[0].high >= largest(modulus);
  }

  [[nodiscard]] GRIDWIT_NOINLINE double size() const noexcept {
    double total = 0;
    for (const Interval piece : *this) {
      total += piece.size();
    }
    return total;
  }

  /// The residues that it lacks.
  [[nodiscard]] IntervalSet complement(Modulus modulus) const {
    std::vector<Interval> gaps;
    std::uint64_t next = 0;
    for (const Interval piece : *this) {
      if (piece.low > next) {
        gaps.push_back({next, piece.low - 1});
      }
      next = piece.high + 1;
    }
    if (empty() || pieces_.back().high < largest(modulus)) {
      gaps.push_back({next, largest(modulus)});
    }
    return IntervalSet(std::move(gaps));
  }

  /// Each member plus `shift`, reduced by `modulus`.
  [[nodiscard]] IntervalSet reduced(Modulus modulus, std::uint64_t shift = 0) const {
    std::vector<Interval> result;
    for (const Interval piece : *this) {
      const std::uint64_t low = modulus.add(modulus.reduce(piece.low), modulus.reduce(shift));
      const std::uint64_t high = modulus.add(low, (std::min)(piece.span(), largest(modulus)));
      if (high < low) {
        result.push_back({0, high});
      }
      result.push_back({low, high < low ? largest(modulus) : high});
    }
    return IntervalSet(std::move(result));
  }

  /// The union of `change(piece)` over the pieces.
  template <std::invocable<Interval> Change>
  [[nodiscard]] IntervalSet transformed(Change change) const {
    IntervalSet result = *this;
    for (Interval& piece : result.pieces_) {
      piece = change(piece);
    }
    result.normalise();
    return result;
  }

  /// From the least member to the greatest.
  [[nodiscard]] CyclicInterval hull() const noexcept {
    assert(!empty());
    return {pieces_.front().low, pieces_.back().high - pieces_.front().low};
  }

  /// The shortest cyclic interval that holds every member: all but the widest gap.
  [[nodiscard]] CyclicInterval cyclic_hull(Modulus modulus) const noexcept {
    CyclicInterval best = hull();
    for (std::size_t i = 1; i < pieces_.size(); ++i) {
      const std::uint64_t span = modulus.subtract(pieces_[i - 1].high, pieces_[i].low);
      if (span < best.span) {
        best = {pieces_[i].low, span};
      }
    }
    return best;
  }

 private:
  /// Sorts the pieces, and joins those that overlap or touch.
  void normalise() {
    sort_ascending(pieces_);
    auto kept = pieces_.begin();
    for (const Interval piece : *this) {
      if (kept != pieces_.begin() && (piece.low == 0 || piece.low - 1 <= kept[-1].high)) {
        kept[-1].high = (std::max)(kept[-1].high, piece.high);
      } else {
        *kept++ = piece;
      }
    }
    pieces_.erase(kept, pieces_.end());
  }

  std::vector<Interval> pieces_;
};

}  // namespace gridwit::lcg::detail
