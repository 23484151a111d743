// A connect-four position of any size and line length that the programs take.
#pragma once

#include <gridwit/connect4/any_line.hpp>
#include <gridwit/connect4/position.hpp>
#include <gridwit/core/limits.hpp>

namespace four {

namespace connect4 = gridwit::connect4;
using connect4::Column;
using gridwit::Limits;

using AnyGeometry = connect4::DynamicGeometry<128, connect4::any_line>;
using AnyPosition = connect4::BasicPosition<AnyGeometry>;

/// CodeAbbey's board has the same two words in either geometry.
[[nodiscard]] inline AnyPosition to_any(const connect4::Position<9, 8>& position) {
  return {position.mover(), position.occupied(), AnyGeometry(position.size())};
}

}  // namespace four
