// Values as people paste them: from source code, logs and spreadsheets.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <gridwit/core/text.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gridwit::lcg {

/// How to read a whole number that does not start with `0x`.
enum class Base { decimal, hexadecimal };

/// The words of `text`, which white space, commas, semicolons, brackets and quotation marks divide.
/// A comment runs from `#` or `//` to the end of its line.
[[nodiscard]] inline std::vector<std::string_view> observation_words(std::string_view text) {
  std::vector<std::string_view> found;
  for (const std::string_view line : words(text, "\r\n")) {
    const std::size_t comment = (std::min)(line.find('#'), line.find("//"));
    for (const std::string_view word : words(line.substr(0, comment), " \t\v\f,;[](){}\"'")) {
      found.push_back(word);
    }
  }
  return found;
}

namespace detail {

/// What follows `prefix`, in whatever case, if the word starts so.
[[nodiscard]] inline std::optional<std::string_view> after_prefix(std::string_view word,
                                                                  std::string_view prefix) {
  return lower_case(word.substr(0, prefix.size())) == prefix
             ? std::optional(word.substr(prefix.size()))
             : std::nullopt;
}

/// A literal without the `letters` that give its type.
[[nodiscard]] inline std::string_view without_suffix(std::string_view text,
                                                     std::string_view letters) {
  text = trim(text);
  const std::string_view bare = text.substr(0, text.find_last_not_of(letters) + 1);
  const bool ends_in_digit = bare.find_last_of("0123456789abcdefABCDEF.") + 1 == bare.size();
  return !bare.empty() && ends_in_digit && text.size() - bare.size() <= 3 ? bare : text;
}

/// Calls `read` with each word, and returns the first error that it does, with that word's place.
template <std::invocable<std::string_view> Read>
[[nodiscard]] std::optional<InputError> read_words(std::string_view text, Read read) {
  std::size_t number = 0;
  for (const std::string_view word : observation_words(text)) {
    ++number;
    if (const auto result = read(word); !result) {
      const auto line = static_cast<std::size_t>(std::count(text.data(), word.data(), '\n')) + 1;
      return InputError("value " + std::to_string(number) + ": " + result.error().what(),
                        {text.find('\n') == std::string_view::npos ? 0 : line});
    }
  }
  return std::nullopt;
}

}  // namespace detail

/// A whole number as the readers of numbers take it: without a suffix such as that of `123L`, and
/// with `0x` if it is hexadecimal.
[[nodiscard]] inline std::string plain_number(std::string_view text, Base base = Base::decimal) {
  const std::string number(detail::without_suffix(text, "lLuU"));
  const bool bare_hex =
      !number.empty() && number.find_first_not_of("0123456789abcdefABCDEF") == std::string::npos;
  return base == Base::hexadecimal && bare_hex ? "0x" + number : number;
}

/// The first word of `text` that is padded with zeros to four digits or more, as hexadecimal often
/// is.
[[nodiscard]] inline std::optional<std::string_view> padded_number_in(std::string_view text) {
  for (const std::string_view word : observation_words(text)) {
    if (word.size() >= 4 && word[0] == '0' &&
        word.find_first_not_of("0123456789") == std::string_view::npos) {
      return word;
    }
  }
  return std::nullopt;
}

}  // namespace gridwit::lcg
