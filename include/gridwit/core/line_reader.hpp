// Reads text as people save it: UTF-8 or UTF-16, with or without a byte-order mark, with any kind
// of line end, and with or without a last one. It never reads past the line that it returns, so it
// also serves a conversation over a pipe.
#pragma once

#include <cstddef>
#include <gridwit/core/error.hpp>
#include <istream>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>

namespace gridwit {

class LineReader {
 public:
  static constexpr std::size_t default_max_length = std::size_t{1} << 16U;
  static constexpr std::size_t max_blank_lines = 10'000;

  /// `input` must outlive the reader.
  explicit LineReader(std::istream& input, std::size_t max_length = default_max_length)
      : input_(&input), max_length_(max_length) {}

  /// The next line as UTF-8, without its line end, or nothing at the end of the input. No-break
  /// spaces become plain ones, and byte-order marks are dropped.
  /// Throws `InputError` as soon as a line passes the limit, or if the input cannot be read.
  [[nodiscard]] std::optional<std::string> next() {
    int unit = next_unit();
    if (std::exchange(after_carriage_return_, false) && unit == '\n') {
      unit = next_unit();
    }
    if (unit == end) {
      return std::nullopt;
    }
    ++line_number_;
    std::string line;
    for (std::size_t length = 1; unit != end && unit != '\n' && unit != '\r'; ++length) {
      if (length > max_length_) {
        throw InputError("longer than the limit of " + std::to_string(max_length_) + " characters",
                         {line_number_});
      }
      append(line, static_cast<unsigned>(unit));
      unit = next_unit();
    }
    after_carriage_return_ = unit == '\r';
    return line;
  }

  /// The next line that is not blank. It also throws after `max_blank_lines` of them in a row.
  [[nodiscard]] std::optional<std::string> next_nonblank() {
    for (std::size_t skipped = 0; skipped <= max_blank_lines; ++skipped) {
      if (auto line = next(); !line || line->find_first_not_of(" \t\v\f") != std::string::npos) {
        return line;
      }
    }
    throw InputError("too many blank lines", {line_number_});
  }

  /// The number of the line last returned, from one.
  [[nodiscard]] std::size_t line_number() const noexcept { return line_number_; }

 private:
  enum class Encoding { unknown, utf8, utf16_little, utf16_big };
  static constexpr int end = std::istream::traits_type::eof();

  int next_byte() {
    const int byte = input_->get();
    if (input_->bad()) {
      throw InputError("the input cannot be read", {line_number_ + 1});
    }
    return byte;
  }

  // UTF-16 shows itself by its mark, or else by the zero byte beside a first ASCII character.
  Encoding detect_encoding(int first) {
    if (first == end || first == '\n' || first == '\r') {
      const bool zero_waits = input_->rdbuf()->in_avail() > 0 && input_->peek() == 0;
      return zero_waits ? Encoding::utf16_little : Encoding::utf8;
    }
    const int second = input_->peek();
    if ((first == 0xFF && second == 0xFE) || (first != 0 && second == 0)) {
      return Encoding::utf16_little;
    }
    const bool big = (first == 0xFE && second == 0xFF) || (first == 0 && second > 0);
    return big ? Encoding::utf16_big : Encoding::utf8;
  }

  int next_unit() {
    const int first = next_byte();
    if (encoding_ == Encoding::unknown) {
      encoding_ = detect_encoding(first);
    }
    if (first == end || encoding_ == Encoding::utf8) {
      return first;
    }
    const int second = next_byte();
    if (second == end) {
      throw InputError("the UTF-16 text ends in the middle of a character");
    }
    return encoding_ == Encoding::utf16_big ? first * 256 + second : second * 256 + first;
  }

  void append(std::string& line, unsigned unit) const {
    const auto put = [&line](unsigned byte) { line += static_cast<char>(byte); };
    if (unit < 0x80) {
      put(unit);
      return;
    }
    if (encoding_ == Encoding::utf8) {
      put(unit);
    } else {
      if (unit < 0x800) {
        put(0xC0U | (unit >> 6U));
      } else {
        put(0xE0U | (unit >> 12U));
        put(0x80U | ((unit >> 6U) & 0x3FU));
      }
      put(0x80U | (unit & 0x3FU));
    }
    replace_ending(line, "\xEF\xBB\xBF", "");   // byte-order mark
    replace_ending(line, "\xE2\x80\x8B", "");   // zero-width space
    replace_ending(line, "\xC2\xA0", " ");      // no-break space
    replace_ending(line, "\xE2\x80\xAF", " ");  // narrow no-break space
  }

  static void replace_ending(std::string& line, std::string_view ending, std::string_view with) {
    if (line.ends_with(ending)) {
      line.resize(line.size() - ending.size());
      line += with;
    }
  }

  std::istream* input_;
  std::size_t max_length_;
  std::size_t line_number_ = 0;
  Encoding encoding_ = Encoding::unknown;
  bool after_carriage_return_ = false;
};

/// All of `input` as UTF-8, every line ended by `\n`. Throws `InputError` as soon as it passes
/// `max_size` characters.
[[nodiscard]] inline std::string read_text(std::istream& input, std::size_t max_size) {
  LineReader reader(input, max_size);
  std::string text;
  while (const auto line = reader.next()) {
    if (text.size() + line->size() > max_size) {
      throw InputError("the text passes the limit of " + std::to_string(max_size) + " characters",
                       {reader.line_number()});
    }
    text += *line;
    text += '\n';
  }
  return text;
}

/// The same, for bytes that are already in memory.
[[nodiscard]] inline std::string read_text(std::string_view bytes, std::size_t max_size) {
  std::istringstream input{std::string(bytes)};
  return read_text(input, max_size);
}

}  // namespace gridwit
