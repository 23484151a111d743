// What a search has proved of a position's score.
#pragma once

#include <gridwit/core/detail/compiler.hpp>

namespace gridwit::search {

/// With best play by both, the mover's score lies from `lower` to `upper`.
struct Bounds {
  int lower = 0;
  int upper = 0;

  [[nodiscard]] GRIDWIT_INLINE constexpr bool exact() const noexcept { return lower == upper; }

  /// The same knowledge, for the other side.
  GRIDWIT_INLINE friend constexpr Bounds operator-(Bounds bounds) noexcept {
    return {-bounds.upper, -bounds.lower};
  }
  friend constexpr bool operator==(const Bounds&, const Bounds&) = default;
};

}  // namespace gridwit::search
