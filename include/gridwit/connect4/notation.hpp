// Positions as text. A move string lists the columns played: `4453`. A state line lists each
// column's discs from the bottom up, with `0` for an empty column: `0 21 0 0 0 0 0 2 1`.
// Each `try_` reader returns its error, and the plain one beside it throws.
#pragma once

#include <cstddef>
#include <gridwit/connect4/position.hpp>
#include <gridwit/core/expected.hpp>
#include <gridwit/core/text.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gridwit::connect4 {

/// The digit that a move string gives to the leftmost column. After 9 comes `a`.
enum class FirstColumn { zero = 0, one = 1 };

/// A player in a state line.
enum class Mark : char { one = '1', two = '2' };

[[nodiscard]] constexpr Mark other(Mark mark) noexcept {
  return mark == Mark::one ? Mark::two : Mark::one;
}

namespace detail {

inline constexpr std::string_view column_letters = "0123456789abcdefghijklmnopqrstuvwxyz";

/// What is no letter comes out as the column before the letter `0`.
constexpr Column column_named(char letter, FirstColumn first) {
  const char lower = letter < 'A' ? letter : static_cast<char>(letter | 0x20);  // ASCII's case bit
  return {static_cast<int>(column_letters.find(lower)) - static_cast<int>(first)};
}

/// Plays the moves of `text`, which is trimmed, up to the first that cannot be played. Returns how
/// many letters it took.
template <Geometry G>
constexpr std::size_t play_moves(BasicPosition<G>& position, std::string_view text,
                                 FirstColumn first) {
  std::size_t taken = text == "-" ? 1 : 0;
  for (; taken < text.size() && !position.is_over(); ++taken) {
    const Column column = column_named(text[taken], first);
    if (!position.can_play(column)) {
      break;
    }
    position.play(column);
  }
  return taken;
}

/// Why `position` cannot take the letter `text[index]`.
template <Geometry G>
InputError bad_move(const BasicPosition<G>& position, std::string_view text, std::size_t index,
                    FirstColumn first) {
  const auto error = [&](const auto&... reason) {
    return input_error("move ", index + 1, ", ", quote(text.substr(index, 1)), reason...);
  };
  const int offset = static_cast<int>(first);
  const int column = column_named(text[index], first).index;
  const int width = position.size().width;
  if (column >= 0 && column < width) {
    return error(position.is_over() ? ", comes after the game has ended"
                                    : ", is into a full column");
  }
  const auto letter = [](int number) {
    return column_letters.substr(static_cast<std::size_t>(number), 1);
  };
  return error(column < -offset ? ", is no column" : ", is out of range", ": columns are ",
               letter(offset), " to ", letter(offset + width - 1));
}

}  // namespace detail

/// The letter for `column` in a move string.
[[nodiscard]] constexpr char to_letter(Column column, FirstColumn first = FirstColumn::one) {
  return detail::column_letters[static_cast<std::size_t>(column.index) +
                                static_cast<std::size_t>(first)];
}

/// The move string for `moves`; `-` if there are none.
[[nodiscard]] inline std::string to_moves(std::span<const Column> moves,
                                          FirstColumn first = FirstColumn::one) {
  std::string text;
  for (const Column column : moves) {
    text += to_letter(column, first);
  }
  return text.empty() ? "-" : text;
}

/// `position` after the move string `text`, in either case; `-` is no move at all. The error names
/// the first move that cannot be played.
template <Geometry G>
Expected<BasicPosition<G>> try_after_moves(BasicPosition<G> position, std::string_view text,
                                           FirstColumn first = FirstColumn::one) {
  text = trim(text);
  if (const std::size_t taken = detail::play_moves(position, text, first); taken < text.size()) {
    return detail::bad_move(position, text, taken, first);
  }
  return position;
}

template <Geometry G>
[[nodiscard]] constexpr BasicPosition<G> after_moves(BasicPosition<G> position,
                                                     std::string_view text,
                                                     FirstColumn first = FirstColumn::one) {
  text = trim(text);
  if (const std::size_t taken = detail::play_moves(position, text, first); taken < text.size()) {
    detail::raise(detail::bad_move(position, text, taken, first));
  }
  return position;
}

/// The position that the move string `text` reaches from the empty board.
template <Geometry G>
Expected<BasicPosition<G>> try_from_moves(const G& geometry, std::string_view text,
                                          FirstColumn first = FirstColumn::one) {
  return try_after_moves(BasicPosition<G>(geometry), text, first);
}

template <int Width, int Height, int Line = 4>
Expected<Position<Width, Height, Line>> try_from_moves(std::string_view text,
                                                       FirstColumn first = FirstColumn::one) {
  return try_after_moves(Position<Width, Height, Line>{}, text, first);
}

template <Geometry G>
[[nodiscard]] constexpr BasicPosition<G> from_moves(const G& geometry, std::string_view text,
                                                    FirstColumn first = FirstColumn::one) {
  return after_moves(BasicPosition<G>(geometry), text, first);
}

template <int Width, int Height, int Line = 4>
[[nodiscard]] constexpr Position<Width, Height, Line> from_moves(
    std::string_view text, FirstColumn first = FirstColumn::one) {
  return after_moves(Position<Width, Height, Line>{}, text, first);
}

namespace detail {

/// Refuses a state that no game reaches for a plain reason. It does not look for an order of play.
template <Geometry G>
Expected<BasicPosition<G>> checked_state(const BasicPosition<G>& position, Mark to_move) {
  const std::string mover(1, static_cast<char>(to_move));
  const int own = position.mover().count();
  const int theirs = position.opponent().count();
  if (theirs != own && theirs != own + 1) {
    return InputError("impossible counts: " + mover + " is to move with " + std::to_string(own) +
                      " discs against " + std::to_string(theirs) +
                      ", but must have as many or one fewer");
  }
  if (line_starts(position.geometry(), position.mover()).any()) {
    return InputError("impossible state: " + mover + " is to move, but has already won");
  }
  return position;
}

}  // namespace detail

/// The position in a state line, whose columns are split by spaces or commas. The error names the
/// fault and, if it has one, its column.
template <Geometry G>
Expected<BasicPosition<G>> try_from_state(const G& geometry, std::string_view text,
                                          Mark to_move = Mark::one) {
  const std::vector<std::string_view> stacks = words(text, " ,\t\r\n");
  if (stacks.size() != static_cast<std::size_t>(geometry.width())) {
    return InputError("the state has " + std::to_string(stacks.size()) + " columns, not " +
                      std::to_string(geometry.width()));
  }
  typename G::Board mover;
  typename G::Board occupied;
  Cell cell;
  for (const std::string_view stack : stacks) {
    const std::string name = "column " + std::to_string(cell.column) + " of the state, ";
    if (stack != "0" && stack.find_first_not_of("12") != std::string_view::npos) {
      return InputError(name + quote(stack) + ", must be 0, or marks 1 and 2");
    }
    if (stack.size() > static_cast<std::size_t>(geometry.height())) {
      return InputError(name + quote(stack) + ", is taller than the board's " +
                        std::to_string(geometry.height()) + " rows");
    }
    for (const char mark : stack == "0" ? std::string_view() : stack) {
      occupied.set(bit_of(geometry, cell));
      if (mark == static_cast<char>(to_move)) {
        mover.set(bit_of(geometry, cell));
      }
      ++cell.row;
    }
    cell = {0, cell.column + 1};
  }
  return detail::checked_state(BasicPosition<G>(mover, occupied, geometry), to_move);
}

template <int Width, int Height, int Line = 4>
Expected<Position<Width, Height, Line>> try_from_state(std::string_view text,
                                                       Mark to_move = Mark::one) {
  return try_from_state(FixedGeometry<Width, Height, Line>{}, text, to_move);
}

template <Geometry G>
[[nodiscard]] BasicPosition<G> from_state(const G& geometry, std::string_view text,
                                          Mark to_move = Mark::one) {
  return try_from_state(geometry, text, to_move).value();
}

template <int Width, int Height, int Line = 4>
[[nodiscard]] Position<Width, Height, Line> from_state(std::string_view text,
                                                       Mark to_move = Mark::one) {
  return from_state(FixedGeometry<Width, Height, Line>{}, text, to_move);
}

/// The state line for `position`, in which the mover's discs are `to_move`.
template <Geometry G>
[[nodiscard]] std::string to_state(const BasicPosition<G>& position, Mark to_move = Mark::one) {
  std::string text;
  for (int column = 0; column < position.size().width; ++column) {
    text += column == 0 ? "" : " ";
    text += position.at({0, column}) == Disc::none ? "0" : "";
    for (int row = 0; row < position.size().height; ++row) {
      if (const Disc disc = position.at({row, column}); disc != Disc::none) {
        text += static_cast<char>(disc == Disc::mover ? to_move : other(to_move));
      }
    }
  }
  return text;
}

}  // namespace gridwit::connect4
