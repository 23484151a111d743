// Which words of a line are moves. `4453 -2` is a move string and its score, and so is `4 1`;
// `4 4 5 3` is four moves. The aim is never to answer for a first word alone if the rest of the
// line could be more of the game.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridwit/connect4/detail/text/signs.hpp>
#include <gridwit/connect4/notation.hpp>
#include <span>
#include <string>
#include <string_view>

namespace gridwit::connect4::detail {

using Words = std::span<const std::string_view>;

[[nodiscard]] inline std::string joined(Words pieces, std::string_view separator = {}) {
  std::string text;
  for (const std::string_view word : pieces) text.append(text.empty() ? "" : separator) += word;
  return text;
}

class MoveWords {
 public:
  /// `certain` says that the user has called the line moves, which settles what is in doubt.
  MoveWords(Size size, FirstColumn first, bool certain)
      : size_(size), first_(static_cast<int>(first)), certain_(certain) {}

  /// The move string in `line`, which has at least one word.
  [[nodiscard]] Expected<std::string> moves_in(Words line) const {
    const bool has_score = line.size() > 2 && is_score(line.back());
    const Words unscored = line.first(line.size() - (has_score ? 1 : 0));
    for (const Words moves : {line, unscored}) {
      if (const auto letters = from_column_numbers(moves)) return if_certain(*letters);
    }
    const auto is_single = [](std::string_view word) {
      return word.size() == 1 && is_among(lower_case(word.front()), column_letters);
    };
    const auto singles = std::ranges::find_if_not(line, is_single) - line.begin();
    if (singles >= 2) return spaced_moves(line, static_cast<std::size_t>(singles));
    for (const Words moves : {line, unscored}) {
      if (is_in_groups(moves)) return if_certain(joined(moves));
    }
    return first_word(line);
  }

  /// Whether `word` is a number that a position could score.
  [[nodiscard]] bool is_score(std::string_view word) const {
    const int most = (size_.area() + 1) / 2;
    return try_parse_integer(word, "", -most, most).has_value();
  }

 private:
  [[nodiscard]] bool is_moves(std::string_view word) const {
    return is_made_of(lower_case(word),
                      column_letters.substr(static_cast<std::size_t>(first_),
                                            static_cast<std::size_t>(size_.width)));
  }

  [[nodiscard]] Expected<std::string> if_certain(const std::string& moves) const {
    if (certain_) return moves;
    return InputError("the words after the first could be more moves, or notes on a position");
  }

  /// `line` begins with `singles` words of one character, two or more.
  [[nodiscard]] Expected<std::string> spaced_moves(Words line, std::size_t singles) const {
    const bool second_is_number = is_made_of(line[1], decimal_digits);
    if (line.size() == 2) {
      const bool has_note = (second_is_number && !certain_) || !is_moves(line[1]);
      return has_note ? first_word(line) : joined(line);
    }
    if (singles == line.size()) return joined(line);

    // A report on a position of one move has a score, nodes and a time, or a score for each column.
    const bool like_solve = line.size() <= 4 && !line.back().starts_with('-');
    const bool like_analyse = std::ssize(line) == size_.width + 1;
    if (singles + 1 == line.size() && is_score(line.back())) {
      const std::string moves = joined(line.first(singles));
      return like_solve || like_analyse ? if_certain(moves) : moves;
    }
    const bool is_report = (like_solve || like_analyse) && std::ranges::all_of(line, is_figure);
    if (second_is_number && (singles == 2 || is_report)) return first_word(line);
    return input_error("only a score may follow moves with spaces between them, not ",
                       quote(line[singles]));
  }

  /// A number, bounds on a score, or the `x` of a full column, but not the result of a game.
  static bool is_figure(std::string_view word) {
    if (word == "1-0" || word == "0-1") return false;
    return word == "x" || (is_made_of(word, "0123456789+-.") && has_any_of(word, decimal_digits));
  }

  /// Refuses the likes of `4 -> 4 -> 5`, `44 | 53 | 35` and `44 53 35 1-0`.
  [[nodiscard]] Expected<std::string> first_word(Words line) const {
    const Words rest = line.subspan(1);
    const auto is_move = [&](std::string_view word) {
      return word.size() == line.front().size() && is_moves(word);
    };
    const auto stray = std::ranges::find_if_not(rest, is_figure);
    if (is_move(line.front()) && stray != rest.end() && std::ranges::count_if(rest, is_move) >= 2) {
      return input_error("only spaces or commas may stand between moves, not ", quote(*stray));
    }
    return std::string(line.front());
  }

  /// Whether the line is like `44 53 35` or `4453 3566`: all moves, and not a position and a score.
  [[nodiscard]] bool is_in_groups(Words line) const {
    if (line.size() < 2 ||
        !std::ranges::all_of(line, [&](std::string_view word) { return is_moves(word); })) {
      return false;
    }
    return !is_score(line[1]) ||
           (line.size() > 2 && std::ranges::all_of(line.first(line.size() - 1), [&](auto word) {
              return word.size() == line.front().size();
            }));
  }

  /// The move string for a line like `10 3 11`, on a board that has columns of two digits.
  [[nodiscard]] std::optional<std::string> from_column_numbers(Words line) const {
    std::string letters;
    bool two_digits = false;
    for (const std::string_view word : line) {
      const auto number = try_parse_integer(word, "", first_, first_ + size_.width - 1);
      if (!number || word != std::to_string(*number)) return std::nullopt;
      letters += column_letters[static_cast<std::size_t>(*number)];
      two_digits = two_digits || word.size() > 1;
    }
    return two_digits && line.size() > 2 ? std::optional(letters) : std::nullopt;
  }

  Size size_;
  int first_;
  bool certain_;
};

}  // namespace gridwit::connect4::detail
