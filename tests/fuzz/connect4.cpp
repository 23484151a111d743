// Each input is a size and then text for a reader of connect-four positions, or else a book.
#include <gridwit/connect4/book_file.hpp>
#include <gridwit/connect4/notation.hpp>
#include <gridwit/connect4/picture.hpp>
#include <sstream>

#include "connect4/input.hpp"
#include "fuzz/fuzz.hpp"

namespace fuzz {
namespace {

namespace connect4 = gridwit::connect4;

four::AnyGeometry take_geometry(std::string_view& bytes) {
  return four::AnyGeometry(gridwit::parse_size(take_line(bytes)));
}

std::vector<gridwit::Expected<four::Entry>> entries_in(std::string_view text,
                                                       const four::AnyGeometry& geometry,
                                                       const connect4::ReadOptions& options) {
  std::istringstream input{std::string(text)};
  std::vector<gridwit::Expected<four::Entry>> entries;
  four::read_entries(input, geometry, options,
                     [&](const auto& entry) { entries.push_back(entry); });
  return entries;
}

}  // namespace

void move_string(std::string_view bytes) {
  const auto geometry = take_geometry(bytes);
  const auto first = static_cast<connect4::FirstColumn>(bytes.size() % 2);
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

/// The input's length picks the options.
void positions(std::string_view bytes) {
  const auto geometry = take_geometry(bytes);
  const auto first = static_cast<connect4::FirstColumn>(bytes.size() % 2);
  connect4::ReadOptions options{.first_column = first};
  if (const std::size_t format = bytes.size() / 2 % 16; format < 6) {
    options.format = static_cast<connect4::Format>(format);
  }
  for (const auto& entry : entries_in(bytes, geometry, options)) {
    if (!entry) {
      require(is_plain(entry.error().what()), "an error's message is plain text");
      require(entry.error().place().line != 0, "an error names its line");
      continue;
    }
    const auto again = entries_in(entry->label, geometry, {.first_column = first});
    require(again.size() == 1 && again[0] && again[0]->position == entry->position,
            "a label reads as its position");
    require(!entry->moves || std::ssize(*entry->moves) == entry->position.ply(),
            "each disc has its move");
  }
}

void picture(std::string_view bytes) {
  const auto geometry = take_geometry(bytes);
  const auto position = connect4::from_picture(geometry, bytes);
  const auto again = connect4::try_from_picture(geometry, to_picture(position));
  require(again && *again == position, "a picture reads back");
}

/// The input is tried as it is, and then with the checksum that it lacks, to reach past that.
void book_file(std::string_view bytes) {
  const std::string text(bytes);
  for (const std::string& file :
       {text, text + "checksum " + connect4::detail::checksum_of(text) + '\n'}) {
    std::istringstream input(file);
    const auto book = connect4::try_read_book(input);
    if (!book) {
      require(is_plain(book.error().what()), "an error's message is plain text");
      continue;
    }
    std::istringstream written(to_string(*book));
    const auto again = connect4::try_read_book(written);
    require(again && to_string(*again) == written.str(), "a book reads back");
    require(std::abs(book->find(connect4::Position<4, 4>{}).value_or(0)) <= 8,
            "a score is possible");
  }
}

}  // namespace fuzz
