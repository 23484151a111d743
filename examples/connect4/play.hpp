// A game between a person and the engine, in the terminal.
#pragma once

#include <gridwit/connect4/notation.hpp>
#include <iosfwd>

#include "common/terminal.hpp"
#include "connect4/any_position.hpp"
#include "connect4/level.hpp"
#include "connect4/searches.hpp"

namespace four {

struct Match {
  AnyPosition start;
  bool engine_starts = false;
  AnyEngine& engine;
  /// Of the engine's moves. A hint is always at full strength.
  connect4::LevelOptions level{.level = connect4::max_level};
  /// For each of the engine's moves, and each hint.
  Limits limits{};
  connect4::FirstColumn first_column = connect4::FirstColumn::one;
  cli::Painter paint{};
};

enum class Result { unfinished, won, drawn, lost };

/// Plays until the person quits or `in` ends, and returns how the game then stood for the person.
Result play(const Match& match, std::istream& in, std::ostream& out);

}  // namespace four
