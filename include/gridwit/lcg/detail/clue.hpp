// The one form that every observation takes inside the solver. Any later state is a linear function
// of the first, and any draw reads a remainder of it, so a clue about the first state x says that
//
//     ((a * x + c) mod window) mod period   is in a set.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridwit/lcg/detail/intervals.hpp>
#include <gridwit/lcg/recurrence.hpp>
#include <optional>
#include <utility>

namespace gridwit::lcg::detail {

class Clue {
 public:
  /// `view` is x -> (a * x + c) mod window. Precondition: `period` is at most the window.
  Clue(const Recurrence& view, Modulus period, Intervals allowed)
      : view_(period.divides(view.modulus()) ? view.then(Recurrence::identity(period)) : view),
        period_(period),
        depth_(window() / gcd(window(), view_.multiplier())),
        allowed_(std::move(allowed)) {}

  Clue(const Recurrence& view, Intervals allowed)
      : Clue(view, view.modulus(), std::move(allowed)) {}

  [[nodiscard]] const Recurrence& view() const noexcept { return view_; }
  [[nodiscard]] Modulus window() const noexcept { return view_.modulus(); }
  [[nodiscard]] Modulus period() const noexcept { return period_; }
  [[nodiscard]] const Intervals& allowed() const noexcept { return allowed_; }

  /// The clue depends only on x mod this.
  [[nodiscard]] Modulus depth() const noexcept { return depth_; }
  /// Whether it asks for a remainder, rather than for a range of the window.
  [[nodiscard]] bool is_periodic() const noexcept { return period_ != window(); }
  /// About what part of all states pass.
  [[nodiscard]] double share() const noexcept { return allowed_.size() / period_.as_double(); }

  [[nodiscard]] bool holds(State state) const noexcept {
    const std::uint64_t seen = view_(state);
    return allowed_.contains(is_periodic() ? period_.reduce(seen) : seen);
  }

  /// How far the view moves, the nearer way round, when x gains `stride`.
  [[nodiscard]] std::uint64_t speed(std::uint64_t stride) const noexcept {
    const std::uint64_t rise = window().multiply(view_.multiplier(), stride);
    return std::min(rise, window().negate(rise));
  }

  /// A number of strides from `state` for which the clue keeps failing; zero if it holds there.
  /// Precondition: it is not periodic, and allows something.
  [[nodiscard]] std::uint64_t failing_span(State state, std::uint64_t stride) const noexcept {
    const std::uint64_t seen = view_(state);
    const std::uint64_t step = speed(stride);
    if (allowed_.contains(seen)) {
      return 0;
    }
    const bool rising = step == window().multiply(view_.multiplier(), stride);
    std::uint64_t gap = window().max();
    for (const Interval piece : allowed_) {
      gap = std::min(
          gap, rising ? window().subtract(piece.low, seen) : window().subtract(seen, piece.high));
    }
    return step == 0 ? ~std::uint64_t{0} : (gap - 1) / step;
  }

  /// The largest divisor of the window modulo which x mod `known` settles the view.
  [[nodiscard]] Modulus settled_by(Modulus known) const noexcept {
    return gcd(window(), window().multiply(view_.multiplier(), known.max(), view_.multiplier()));
  }

  /// What it says about x mod `known` alone, if anything.
  [[nodiscard]] std::optional<Clue> modulo(Modulus known) const {
    if (depth_.divides(known)) {
      return *this;
    }
    const Modulus part = gcd(settled_by(known), period_);
    Intervals remainders = allowed_.wrapped(part);
    if (remainders.covers(part)) {
      return std::nullopt;
    }
    return Clue(view_, part, std::move(remainders));
  }

 private:
  Recurrence view_;
  Modulus period_;
  Modulus depth_;
  Intervals allowed_;
};

}  // namespace gridwit::lcg::detail
