// Sets of 64-bit numbers, kept as sorted intervals.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridwit/lcg/modulus.hpp>
#include <utility>
#include <vector>

namespace gridwit::lcg::detail {

/// From `low` to `high`, both included.
struct Interval {
  std::uint64_t low = 0;
  std::uint64_t high = 0;

  [[nodiscard]] constexpr std::uint64_t span() const noexcept { return high - low; }
  [[nodiscard]] constexpr double size() const noexcept { return static_cast<double>(span()) + 1; }
};

/// The residues from `start` to `start + span`, which may go round past zero.
struct Arc {
  std::uint64_t start = 0;
  std::uint64_t span = 0;
};

class Intervals {
 public:
  Intervals() = default;
  explicit Intervals(Interval only) : pieces_{only} {}

  /// The union of `pieces`.
  explicit Intervals(std::vector<Interval> pieces) : pieces_(std::move(pieces)) {
    std::sort(pieces_.begin(), pieces_.end(),
              [](Interval left, Interval right) { return left.low < right.low; });
    std::size_t kept = 0;
    for (const Interval piece : pieces_) {
      if (kept > 0 && (piece.low == 0 || piece.low - 1 <= pieces_[kept - 1].high)) {
        pieces_[kept - 1].high = std::max(pieces_[kept - 1].high, piece.high);
      } else {
        pieces_[kept++] = piece;
      }
    }
    pieces_.resize(kept);
  }

  [[nodiscard]] auto begin() const noexcept { return pieces_.begin(); }
  [[nodiscard]] auto end() const noexcept { return pieces_.end(); }
  [[nodiscard]] bool empty() const noexcept { return pieces_.empty(); }

  [[nodiscard]] std::size_t piece_count() const noexcept { return pieces_.size(); }

  [[nodiscard]] bool contains(std::uint64_t number) const noexcept {
    if (pieces_.size() == 1) {
      return number - pieces_[0].low <= pieces_[0].span();
    }
    const auto piece =
        std::partition_point(begin(), end(), [=](Interval each) { return each.high < number; });
    return piece != end() && piece->low <= number;
  }

  /// Whether it holds every residue.
  [[nodiscard]] bool covers(Modulus modulus) const noexcept {
    return !empty() && pieces_[0].low == 0 && pieces_[0].high >= modulus.max();
  }

  [[nodiscard]] double size() const noexcept {
    double total = 0;
    for (const Interval piece : pieces_) {
      total += piece.size();
    }
    return total;
  }

  /// The residues that it lacks.
  [[nodiscard]] Intervals complement(Modulus modulus) const {
    std::vector<Interval> gaps;
    std::uint64_t next = 0;
    for (const Interval piece : pieces_) {
      if (piece.low > next) {
        gaps.push_back({next, piece.low - 1});
      }
      next = piece.high + 1;
    }
    if (empty() || pieces_.back().high < modulus.max()) {
      gaps.push_back({next, modulus.max()});
    }
    return Intervals(std::move(gaps));
  }

  /// Each member plus `shift`, reduced by `modulus`.
  [[nodiscard]] Intervals wrapped(Modulus modulus, std::uint64_t shift = 0) const {
    std::vector<Interval> result;
    for (const Interval piece : pieces_) {
      const std::uint64_t low = modulus.add(modulus.reduce(piece.low), modulus.reduce(shift));
      const std::uint64_t high = modulus.add(low, std::min(piece.span(), modulus.max()));
      if (high < low) {
        result.push_back({0, high});
      }
      result.push_back({low, high < low ? modulus.max() : high});
    }
    return Intervals(std::move(result));
  }

  /// The union of `change(piece)` over the pieces.
  template <class Change>
  [[nodiscard]] Intervals transformed(Change change) const {
    std::vector<Interval> result(pieces_.size());
    std::transform(begin(), end(), result.begin(), change);
    return Intervals(std::move(result));
  }

  /// From the least member to the greatest. Precondition: not empty.
  [[nodiscard]] Arc hull() const noexcept {
    return {pieces_.front().low, pieces_.back().high - pieces_.front().low};
  }

  /// The shortest arc that holds every member. Precondition: not empty.
  [[nodiscard]] Arc hull(Modulus modulus) const noexcept {
    Arc best = hull();
    for (std::size_t i = 1; i < pieces_.size(); ++i) {
      const std::uint64_t span = modulus.subtract(pieces_[i - 1].high, pieces_[i].low);
      if (span < best.span) {
        best = {pieces_[i].low, span};
      }
    }
    return best;
  }

 private:
  std::vector<Interval> pieces_;
};

}  // namespace gridwit::lcg::detail
