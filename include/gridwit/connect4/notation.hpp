// Positions as text. A move string lists the columns played: `4453`. A state line lists each
// column's discs from the bottom up, with `0` for an empty column: `0 21 0 0 0 0 0 2 1`.
// Each `try_` reader returns its error, and the plain one beside it throws.
#pragma once

#include <cstddef>
#include <gridwit/connect4/position.hpp>
#include <gridwit/core/expected.hpp>
#include <gridwit/core/text.hpp>
#include <optional>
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

/// The letters of the columns of a board that is `width` wide.
constexpr std::string_view letters_for(int width, FirstColumn first) noexcept {
  return column_letters.substr(static_cast<std::size_t>(first), static_cast<std::size_t>(width));
}

/// Why a move string stops short.
struct BadMove {
  std::size_t index;
  char letter;
  bool game_over;
};

/// Plays `text` on `position`, up to the first move that cannot be played.
template <Geometry G>
constexpr std::optional<BadMove> play_moves(BasicPosition<G>& position, std::string_view text,
                                            FirstColumn first) noexcept {
  text = trim(text);
  const std::string_view letters = letters_for(position.size().width, first);
  for (std::size_t index = 0; index < text.size() && text != "-"; ++index) {
    const std::size_t found = letters.find(lower_case(text[index]));
    const Column column{static_cast<int>(found)};
    if (const bool over = position.is_over();
        found == letters.npos || over || !position.can_play(column)) {
      return BadMove{index, text[index], over};
    }
    position.play(column);
  }
  return std::nullopt;
}

GRIDWIT_COLD inline InputError error_for(BadMove move, int width, FirstColumn first) {
  const std::string_view letters = letters_for(width, first);
  std::string cause = "move ";
  cause.append(std::to_string(move.index + 1)).append(", ").append(quote({&move.letter, 1}));
  if (const char letter = lower_case(move.letter); letters.find(letter) == letters.npos) {
    cause += column_letters.find(letter) != letters.npos ? ", is out of range" : ", is no column";
    cause.append(": columns are ").append(1, letters.front()).append(" to ") += letters.back();
  } else {
    cause += move.game_over ? ", comes after the game has ended" : ", is into a full column";
  }
  return InputError(cause);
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
  if (const auto bad = detail::play_moves(position, text, first)) {
    return detail::error_for(*bad, position.size().width, first);
  }
  return position;
}

template <Geometry G>
[[nodiscard]] constexpr BasicPosition<G> after_moves(BasicPosition<G> position,
                                                     std::string_view text,
                                                     FirstColumn first = FirstColumn::one) {
  if (const auto bad = detail::play_moves(position, text, first)) {
    detail::raise(detail::error_for(*bad, position.size().width, first));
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
