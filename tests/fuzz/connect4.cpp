// Each input is a size, and then a line of the connect4 program's input.
#include <gridwit/connect4/notation.hpp>

#include "connect4/input.hpp"
#include "fuzz/fuzz.hpp"

namespace fuzz {
namespace {

namespace connect4 = gridwit::connect4;

four::AnyGeometry take_geometry(std::string_view& bytes) {
  return four::AnyGeometry(gridwit::parse_size(take_line(bytes)));
}

}  // namespace

void move_string(std::string_view bytes) {
  const auto geometry = take_geometry(bytes);
  const auto first = static_cast<connect4::FirstColumn>(bytes.size() % 2);
  if (const auto entry = four::read_entry(bytes, geometry, first)) {
    const auto again = four::read_entry(entry->label, geometry, first);
    require(again && again->position == entry->position, "a label reads as its position");
  }
  const auto position = after_moves(four::AnyPosition(geometry), bytes, first);
  const std::string_view moves = gridwit::trim(bytes);
  require(position.ply() == (moves == "-" ? 0 : std::ssize(moves)), "each letter is one move");
  require(from_state(geometry, to_state(position)) == position, "play reaches a valid state");
}

void state_line(std::string_view bytes) {
  const auto geometry = take_geometry(bytes);
  const auto position = connect4::from_state(geometry, bytes);
  require(gridwit::words(to_state(position)) == gridwit::words(bytes, " ,\t\r\n"),
          "a state is written as it was read");
}

}  // namespace fuzz
