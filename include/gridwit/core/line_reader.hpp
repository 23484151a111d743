// Reads text as people save it: UTF-8 or UTF-16, with or without a byte-order mark, with any kind
// of line end, and with or without a last one. It never reads past the line that it returns, so it
// also serves a conversation over a pipe.
#pragma once

#include <cstddef>
#include <cwchar>
#include <gridwit/core/expected.hpp>
#include <istream>
#include <locale>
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
  /// spaces become plain ones, and byte-order marks are dropped. It is an error if the input cannot
  /// be read or decoded, and as soon as a line passes the limit.
  Expected<std::optional<std::string>> try_next() {
    int unit = next_unit();
    if (std::exchange(after_carriage_return_, false) && unit == '\n') {
      unit = next_unit();
    }
    if (unit == end && !is_unreadable()) {
      return {std::nullopt};
    }
    ++line_number_;
    std::u16string units;
    for (; unit >= 0 && unit != '\n' && unit != '\r'; unit = next_unit()) {
      if (units.size() == max_length_) {
        return error("longer than the limit of " + std::to_string(max_length_) + " characters");
      }
      units += static_cast<char16_t>(unit);
    }
    after_carriage_return_ = unit == '\r';
    if (is_unreadable()) {
      return error("the input cannot be read");
    }
    std::u8string line(units.begin(), units.end());
    if (unit == half_unit || (encoding_ != Encoding::utf8 && !decode_utf16(units, line))) {
      return error("the UTF-16 text holds half of a character");
    }
    return {with_plain_spaces(line)};
  }

  /// The next line that is not blank. More than `max_blank_lines` in a row are an error too.
  Expected<std::optional<std::string>> try_next_nonblank() {
    for (std::size_t skipped = 0; skipped <= max_blank_lines; ++skipped) {
      auto line = try_next();
      if (!line || !*line || (*line)->find_first_not_of(" \t\v\f") != std::string::npos) {
        return line;
      }
    }
    return error("too many blank lines");
  }

  /// These two throw the error.
  [[nodiscard]] std::optional<std::string> next() { return try_next().value(); }
  [[nodiscard]] std::optional<std::string> next_nonblank() { return try_next_nonblank().value(); }

  /// The number of the line last returned, from one.
  [[nodiscard]] std::size_t line_number() const noexcept { return line_number_; }

 private:
  enum class Encoding { unknown, utf8, utf16_little, utf16_big };
  static constexpr int end = std::istream::traits_type::eof();
  static constexpr int half_unit = end - 1;

  [[nodiscard]] InputError error(const std::string& cause) const {
    return InputError(cause, {line_number_});
  }

  // A file that would not open has failed without reaching its end.
  [[nodiscard]] bool is_unreadable() const {
    return input_->bad() || (input_->fail() && !input_->eof());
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

  // The next code unit: a byte of UTF-8, or two of UTF-16.
  int next_unit() {
    const int first = input_->get();
    if (encoding_ == Encoding::unknown && !is_unreadable()) {
      encoding_ = detect_encoding(first);
    }
    if (first == end || encoding_ == Encoding::utf8) {
      return first;
    }
    const int second = input_->get();
    if (second == end) {
      return half_unit;
    }
    return encoding_ == Encoding::utf16_big ? first * 256 + second : second * 256 + first;
  }

  static bool decode_utf16(const std::u16string& units, std::u8string& line) {
    using Converter = std::codecvt<char16_t, char8_t, std::mbstate_t>;
    line.resize(3 * units.size());
    std::mbstate_t state{};
    const char16_t* read = nullptr;
    char8_t* written = nullptr;
    std::use_facet<Converter>(std::locale::classic())
        .out(state, units.data(), units.data() + units.size(), read, line.data(),
             line.data() + line.size(), written);
    line.resize(static_cast<std::size_t>(written - line.data()));
    return read == units.data() + units.size();
  }

  static std::string with_plain_spaces(std::u8string_view line) {
    std::string plain;
    while (!line.empty()) {
      const auto skip = [&line](std::u8string_view sign) {
        const bool found = line.starts_with(sign);
        line.remove_prefix(found ? sign.size() : 0);
        return found;
      };
      if (skip(u8"\u00A0") || skip(u8"\u202F")) {  // the no-break spaces
        plain += ' ';
      } else if (!skip(u8"\uFEFF") && !skip(u8"\u200B")) {  // the byte-order mark; no width
        plain += static_cast<char>(line.front());
        line.remove_prefix(1);
      }
    }
    return plain;
  }

  std::istream* input_;
  std::size_t max_length_;
  std::size_t line_number_ = 0;
  Encoding encoding_ = Encoding::unknown;
  bool after_carriage_return_ = false;
};

/// All of `input` as UTF-8, every line ended by `\n`. It is an error as soon as it passes
/// `max_size` characters.
inline Expected<std::string> try_read_text(std::istream& input, std::size_t max_size) {
  LineReader reader(input, max_size);
  std::string text;
  auto line = reader.try_next();
  for (; line && *line; line = reader.try_next()) {
    if (text.size() + (*line)->size() > max_size) {
      return InputError("the text passes the limit of " + std::to_string(max_size) + " characters",
                        {reader.line_number()});
    }
    text += **line;
    text += '\n';
  }
  if (!line) {
    return line.error();
  }
  return text;
}

/// The same, for bytes that are already in memory.
inline Expected<std::string> try_read_text(std::string_view bytes, std::size_t max_size) {
  std::istringstream input{std::string(bytes)};
  return try_read_text(input, max_size);
}

/// These two throw the error.
[[nodiscard]] inline std::string read_text(std::istream& input, std::size_t max_size) {
  return try_read_text(input, max_size).value();
}
[[nodiscard]] inline std::string read_text(std::string_view bytes, std::size_t max_size) {
  return try_read_text(bytes, max_size).value();
}

}  // namespace gridwit
