// The switches of the alpha-beta search, which `search` and `connect4` both make public.
#pragma once

#include <gridwit/core/detail/compiler.hpp>

namespace gridwit::detail::negamax {

/// What the search adds to plain alpha-beta. Each can be turned off, to measure its worth.
struct Techniques {
  bool aspiration = true;  ///< Search the root in a narrow window around the last value.
  bool history = true;     ///< Try first the moves that have refuted others.
  bool reductions = true;  ///< Search unlikely moves less deeply, or not at all.
  bool solver = true;      ///< Try for the exact score once the end is in reach.

  [[nodiscard]] static constexpr Techniques none() noexcept { return {false, false, false, false}; }
};

}  // namespace gridwit::detail::negamax
