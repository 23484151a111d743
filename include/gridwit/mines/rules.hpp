// The rules of a game, which both the referee and the player are told.
#pragma once

#include <cstdint>
#include <gridwit/core/detail/compiler.hpp>

namespace gridwit::mines {

/// What a game promises about the first cell that is opened.
enum class FirstCell : std::uint8_t {
  /// Nothing: it may be a mine.
  unprotected,
  /// It is safe: the classic rule.
  safe,
  /// It and its neighbours are safe: the modern rule.
  zero,
};

struct Rules {
  FirstCell first_cell = FirstCell::unprotected;
  /// Mines that may be hit without losing.
  int lives = 0;
  /// Whether a zero opens its neighbours, and so on.
  bool zeros_spread = false;

  friend bool operator==(const Rules&, const Rules&) = default;
};

inline constexpr Rules classic{.first_cell = FirstCell::safe, .zeros_spread = true};
inline constexpr Rules modern{.first_cell = FirstCell::zero, .zeros_spread = true};

}  // namespace gridwit::mines
