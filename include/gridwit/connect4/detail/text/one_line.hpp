// The positions that take one line: moves, links, letters, states, UCI's rows and lists of cells.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridwit/connect4/detail/text/diagram.hpp>
#include <gridwit/connect4/detail/text/move_words.hpp>
#include <gridwit/connect4/record.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace gridwit::connect4::detail {

[[nodiscard]] inline bool allows(const ReadOptions& options, Format format) {
  return options.format.value_or(format) == format;
}

/// What to add to an error if the text could be in `format`.
[[nodiscard]] inline std::string advice(Format format, const ReadOptions& options) {
  constexpr std::pair<std::string_view, std::string_view> names[]{
      {"moves", "these are moves"},
      {"state", "each line is a state"},
      {"letters", "'a' is the first column"},
      {"grid", "each line is a row of a grid"},
      {"kaggle", "these are the cells, row by row from the top"},
      {"uci", "this is a row of UCI's"}};
  const auto [name, condition] = names[static_cast<std::size_t>(format)];
  return "; if " + std::string(condition) + ", pass " + options.format_prefix + std::string(name);
}

[[nodiscard]] inline InputError with_advice(const InputError& error, const std::string& more) {
  return InputError(std::string(error.cause()) + more, error.place());
}

template <Geometry G>
Expected<Record<G>> board_record(const Expected<BasicPosition<G>>& position, FirstColumn first) {
  if (!position) return position.error();
  std::string label = to_state(*position);
  std::ranges::replace(label, ' ', ',');
  return Record<G>{*position, std::nullopt, label, first};
}

/// Whether `line` is the heading of UCI's table: `a1,a2,...`, and perhaps a name for the outcome.
[[nodiscard]] inline bool is_uci_heading(std::string_view line, Size size) {
  const auto names = words(line, word_separators);
  if (std::ssize(names) != size.area() && std::ssize(names) != size.area() + 1) return false;
  for (int index = 0; index < size.area(); ++index) {
    const char letter = static_cast<char>('a' + index / size.height);
    if (names[static_cast<std::size_t>(index)] !=
        letter + std::to_string(index % size.height + 1)) {
      return false;
    }
  }
  return true;
}

template <Geometry G>
class OneLine {
  using Result = Expected<Record<G>>;

 public:
  /// `line` and `options` must outlive it.
  OneLine(const G& geometry, const ReadOptions& options, std::string_view line)
      : geometry_(geometry),
        options_(&options),
        line_(line),
        text_(trim(line.substr(0, line.find('#')))),
        words_(words(text_, word_separators)) {}

  [[nodiscard]] Result read() const {
    if (words_.empty()) return InputError("there is no position");
    if (options_->format) return read_as(*options_->format);
    Result result = read_by_shape();
    if (result) return result;
    for (const Format format : {Format::moves, Format::letters, Format::kaggle}) {
      if (read_as(format)) return with_advice(result.error(), advice(format, *options_));
    }
    return result;
  }

  /// Whether the line is one of UCI's rows, even with a cell or two wrong.
  [[nodiscard]] bool looks_like_uci() const {
    const std::string signs = lower_case(joined(words_));
    const auto cells =
        std::ranges::count_if(signs, [](char sign) { return is_among(sign, "bxo"); });
    return cells > geometry_.width() + 4 && cells + 8 >= std::ssize(signs) &&
           (is_among('b', signs) || cells >= size_of(geometry_).area());
  }

  [[nodiscard]] Result from_move_string(std::string_view moves, FirstColumn first) const {
    const auto position = try_from_moves(geometry_, moves, first);
    if (!position) return position.error();
    std::vector<Column> columns;
    for (const char letter : moves == "-" ? "" : moves) {
      columns.push_back(column_named(letter, first));
    }
    const bool as_typed = first == options_->first_column && !moves.empty();
    return Record<G>{*position, columns,
                     as_typed ? std::string(moves) : to_moves(columns, options_->first_column),
                     options_->first_column};
  }

 private:
  static constexpr std::string_view state_key = "state:";

  [[nodiscard]] Result read_as(Format format) const {
    switch (format) {
      case Format::moves: return is_link() ? read_link() : read_moves(true);
      case Format::state: return read_state(state_text().value_or(text_));
      case Format::letters: return read_letters();
      case Format::kaggle: return read_cells();
      case Format::uci: return read_uci();
      case Format::grid: break;
    }
    return input_error(quote(text_), " is no row of a grid");
  }

  [[nodiscard]] Result read_by_shape() const {
    if (is_link()) return read_link();
    if (const auto state = state_text()) return read_state(*state);
    if (looks_like_uci()) return read_uci();
    const int width = geometry_.width();
    if (std::ssize(words_) > width &&
        std::all_of(words_.begin(), words_.begin() + width, is_stack)) {
      return InputError(
          "this may be a state with words after it; if so, join its columns with commas");
    }
    // On a wider board a move string has letters of its own, in which `a` is the tenth column.
    const int letter = lower_case(words_.front().front()) - 'a';
    const bool narrow = width + static_cast<int>(options_->first_column) <= 10;
    return narrow && letter >= 0 && letter < width ? read_letters() : read_moves(false);
  }

  static bool is_stack(std::string_view word) { return word == "0" || is_made_of(word, "12"); }

  /// A state of the wrong width, or with one bad column, must still be taken for a state. Read as a
  /// move string with words after it, it would get an answer instead of an error.
  [[nodiscard]] bool looks_like_state(std::string_view text) const {
    constexpr int narrowest = 4;
    const auto stacks = words(text, word_separators);
    const auto good = std::ranges::count_if(stacks, is_stack);
    const auto bad = std::ssize(stacks) - good;
    return std::ssize(stacks) == geometry_.width() && good > 1 ? bad <= 1
                                                               : bad == 0 && good >= narrowest;
  }

  [[nodiscard]] std::optional<std::string_view> state_text() const {
    if (lower_case(text_).starts_with(state_key)) return text_.substr(state_key.size());
    // A state that is joined by commas, as in a label, may have words after it.
    for (const std::string_view text : {words(text_).front(), text_}) {
      if (looks_like_state(text)) return text;
    }
    return std::nullopt;
  }

  [[nodiscard]] Result read_state(std::string_view text) const {
    return board_record(try_from_state(geometry_, joined(words(text, word_separators), ",")),
                        FirstColumn::zero);
  }

  [[nodiscard]] Result read_moves(bool certain) const {
    const FirstColumn first = options_->first_column;
    const auto moves = MoveWords(size_of(geometry_), first, certain).moves_in(words_);
    if (!moves) return moves.error();
    Result result = from_move_string(*moves, first);
    if (result || first == FirstColumn::zero || !is_among('0', *moves) ||
        !is_made_of(lower_case(*moves), column_letters)) {
      return result;
    }
    return with_advice(result.error(),
                       "; if the columns count from zero, pass " + options_->first_column_zero);
  }

  [[nodiscard]] bool is_link() const {
    const std::string word = lower_case(words_.front());
    return word.find("://") != std::string::npos || word.find("pos=") != std::string::npos;
  }

  /// A link's columns count from one, whatever those of the other lines do.
  [[nodiscard]] Result read_link() const {
    constexpr std::string_view key = "pos=";
    const std::string link = lower_case(words(line_).front());
    const std::size_t at = link.find(key);
    if (at == std::string::npos || (at > 0 && !is_among(link[at - 1], "?&#"))) {
      return InputError("the link has no moves: they follow 'pos='");
    }
    if (lower_case(text_).find(key, text_.find(words_.front()) + at + key.size()) !=
        std::string::npos) {
      return InputError("the line has a second 'pos='");
    }
    if (link.find("gamesolver.org") != std::string::npos &&
        (size_of(geometry_) != Size{7, 6} || geometry_.line != 4)) {
      return input_error("the link is to a game on 7x6 with lines of 4, not on ",
                         size_of(geometry_), " with lines of ", geometry_.line);
    }
    const std::string moves = link.substr(at + key.size());
    return from_move_string(moves.substr(0, moves.find_first_of("&#>)\"'")), FirstColumn::one);
  }

  /// `ddec`, `d d e c`, or with each disc's row as in `d1 d2 e1 c1`. Figures may follow.
  [[nodiscard]] Result read_letters() const {
    const auto is_figure = [](std::string_view word) { return is_made_of(word, "0123456789+-."); };
    auto end = words_.end();
    while (end - 1 != words_.begin() && is_figure(end[-1])) --end;
    const std::string text = joined({words_.begin(), end});
    BasicPosition<G> position(geometry_);
    std::vector<Column> moves;
    for (std::size_t at = text == "-" ? 1 : 0; at < text.size();) {
      const std::size_t next =
          (std::min)(text.find_first_not_of(decimal_digits, at + 1), text.size());
      const std::string move = text.substr(at, next - at);
      if (const std::string fault = letter_fault(position, move); !fault.empty()) {
        return input_error("move ", moves.size() + 1, ", ", quote(move), ", ", fault);
      }
      moves.push_back({lower_case(move.front()) - 'a'});
      position.play(moves.back());
      at = next;
    }
    return Record<G>{position, moves, to_moves(moves, options_->first_column),
                     options_->first_column};
  }

  /// Why `position` cannot take a `move` such as `d` or `d2`; empty if it can.
  [[nodiscard]] std::string letter_fault(const BasicPosition<G>& position,
                                         std::string_view move) const {
    const Column column{lower_case(move.front()) - 'a'};
    const int letters = (std::min)(geometry_.width(), 26);
    if (column.index < 0 || column.index >= letters) {
      return std::string("is no column: columns are a to ") + static_cast<char>('a' + letters - 1);
    }
    if (position.is_over()) return "comes after the game has ended";
    if (!position.can_play(column)) return "is into a full column";
    const auto row =
        std::to_string((position.occupied() & cells_of(geometry_, column)).count() + 1);
    return move.size() == 1 || move.substr(1) == row ? "" : "would land on row " + row;
  }

  [[nodiscard]] Result read_cells() const {
    std::vector<std::string_view> cells = words_;
    if (cells.size() == 1) {
      cells.clear();
      for (const char& sign : words_.front()) cells.emplace_back(&sign, 1);
    }
    return board_record(position_of_list(geometry_, cells), FirstColumn::zero);
  }

  /// Each column from the bottom up, in `x`, `o` and `b` for blank, and then perhaps the outcome.
  [[nodiscard]] Result read_uci() const {
    const std::string last = lower_case(words_.back());
    const bool has_outcome = last == "win" || last == "loss" || last == "draw";
    const std::string cells =
        lower_case(joined(Words(words_).first(words_.size() - (has_outcome ? 1 : 0))));
    const Size size = size_of(geometry_);
    if (const std::size_t bad = cells.find_first_not_of("bxo"); bad != std::string::npos) {
      return input_error("field ", bad + 1, " of the UCI row begins with ",
                         quote(cells.substr(bad, 1)),
                         ": cells are x, o or b, and the outcome is win, loss or draw");
    }
    if (std::ssize(cells) != size.area()) {
      return input_error("the UCI row has ", cells.size(), " cells, not the ", size.area(), " of ",
                         size);
    }
    std::string from_top;
    for (int row = size.height - 1; row >= 0; --row) {
      for (int column = 0; column < size.width; ++column) {
        const int index = column * size.height + row;
        from_top += cells[static_cast<std::size_t>(index)];
      }
    }
    std::ranges::replace(from_top, 'b', '.');
    return board_record(position_of(geometry_, rows_of(from_top, size.width, 0)),
                        options_->first_column);
  }

  G geometry_;
  const ReadOptions* options_;
  std::string_view line_;
  std::string_view text_;  // without its comment
  std::vector<std::string_view> words_;
};

}  // namespace gridwit::connect4::detail
