// A connect-four position of any size that the programs take.
#pragma once

#include <algorithm>
#include <gridwit/connect4/position.hpp>
#include <gridwit/core/limits.hpp>

namespace four {

namespace connect4 = gridwit::connect4;
using connect4::Column;
using gridwit::Limits;

using AnyGeometry = connect4::DynamicGeometry<128>;
using AnyPosition = connect4::BasicPosition<AnyGeometry>;

/// The same position in another geometry of the same size. They all lay their bits out alike.
template <connect4::Geometry From, connect4::Geometry To>
[[nodiscard]] connect4::BasicPosition<To> converted(const connect4::BasicPosition<From>& position,
                                                    const To& geometry) {
  const auto convert = [](const typename From::Board& board) {
    typename To::Board::Words words{};
    std::copy_n(board.words().begin(), std::min(words.size(), board.words().size()), words.begin());
    return typename To::Board(words);
  };
  return {convert(position.mover()), convert(position.occupied()), geometry};
}

template <connect4::Geometry From>
[[nodiscard]] AnyPosition to_any(const connect4::BasicPosition<From>& position) {
  return converted(position, AnyGeometry(position.size()));
}

}  // namespace four
