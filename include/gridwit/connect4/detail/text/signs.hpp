// The signs of which people draw boards. A line is first made plain, with one ASCII character to a
// sign, so that nothing else need know of emoji, box drawing or a terminal's colour codes:
//
//     . - _      an empty cell
//     x r 1      the discs of the side that starts: crosses, red, player 1
//     o y 2 N    other discs; N is the number -1
//     G A P      green, amber and purple discs
//     0 W K B    zero, white, black and blue, which serve for empty cells or for discs
//     | +        an upright bar, and any other piece of a frame
//
// The line's own letters are put in lower case, so none can pass for one of these capitals.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridwit/core/text.hpp>
#include <string>
#include <string_view>

namespace gridwit::connect4::detail {

inline constexpr std::string_view empty_signs = ".-_";
inline constexpr std::string_view starting_signs = "xr1";
inline constexpr std::string_view two_faced_signs = "0WKB";
inline constexpr std::string_view cell_signs = ".-_xr1oy2NGAP0WKB";
inline constexpr std::string_view decimal_digits = "0123456789";

[[nodiscard]] constexpr bool is_among(char sign, std::string_view signs) {
  return signs.find(sign) != std::string_view::npos;
}

[[nodiscard]] constexpr bool is_made_of(std::string_view text, std::string_view signs) {
  return text.find_first_not_of(signs) == std::string_view::npos;
}

[[nodiscard]] constexpr bool has_any_of(std::string_view text, std::string_view signs) {
  return text.find_first_of(signs) != std::string_view::npos;
}

inline void replace_all(std::string& text, std::string_view from, std::string_view to) {
  std::string result;
  std::size_t done = 0;
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, done)) {
    result.append(text, done, at - done).append(to);
    done = at + from.size();
  }
  if (done != 0) text = result.append(text, done);
}

struct Spellings {
  std::string_view plain;
  std::u8string_view others;  ///< With a space between each two.
};

// The names between colons are what Discord and Slack put on the clipboard.
inline constexpr Spellings spellings[]{
    {"r", u8"\U0001F534 \U0001F7E5 \u2764 :red_circle: :red_square:"},
    {"y",
     u8"\U0001F7E1 \U0001F7E8 \U0001F49B :yellow_circle: :large_yellow_circle: :yellow_square:"},
    {"W", u8"\u26AA \u2B1C \u25CB \u25EF \u25FB \u25A1 :white_circle: :white_large_square:"},
    {"K", u8"\u26AB \u2B1B \u25CF \u2B24 \u25FC \u25A0 :black_circle: :black_large_square:"},
    {"B", u8"\U0001F535 \U0001F7E6 :blue_circle: :large_blue_circle: :blue_square:"},
    {"G", u8"\U0001F7E2 \U0001F7E9 :green_circle:"},
    {"A", u8"\U0001F7E0 \U0001F7E7 :orange_circle:"},
    {"P", u8"\U0001F7E3 \U0001F7EA :purple_circle:"},
    {"x", u8"\u274C \u2716 \u00D7 :x:"},
    {"o", u8"\u2B55 :o:"},
    {".", u8"\u00B7 \u2022 \u2219 \u22C5 \u30FB"},
    {"...", u8"\u2026"},                            // an editor's ellipsis
    {"|", u8"\u2502 \u2503 \u2551 \u00A6 \u20E3"},  // the last makes a digit a keycap
    {" ", u8"\u2002 \u2003 \u2009 \u3000"},
    {"", u8"\uFE0E \uFE0F \u200D"},  // the variation selectors, and the joiner
    {"1|2|3|4|5|6|7|", u8":one::two::three::four::five::six::seven:"},
};

/// Makes the signs of `spellings` plain, and the rest of Unicode's box drawing a `+`.
inline void respell(std::string& text) {
  for (const auto& [plain, others] : spellings) {
    const std::string bytes(others.begin(), others.end());
    for (const std::string_view other : words(bytes, " ")) replace_all(text, other, plain);
  }
  // U+2500 to U+257F are these two bytes and one more.
  for (const std::string_view start : {"\xE2\x94", "\xE2\x95"}) {
    for (std::size_t at = text.find(start); at != std::string::npos; at = text.find(start, at)) {
      text.replace(at, 3, "+");
    }
  }
}

/// Whether the colour code `ESC [ parameters m` selects red, of the 16 colours or the 256.
[[nodiscard]] inline bool selects_red(std::string_view parameters) {
  const auto numbers = words(parameters, ";");
  const auto has = [&](std::string_view number) { return std::ranges::count(numbers, number) > 0; };
  return has("38") ? has("5") && (has("196") || has("160") || numbers.back() == "9")
                   : has("31") || has("91");
}

/// `line` with one character to a sign, and without colour codes. Some programs draw both sides'
/// discs alike but for the colour, so a round disc in red becomes `r`.
[[nodiscard]] inline std::string in_plain_signs(std::string_view line) {
  constexpr std::string_view escape = "\x1B[";
  std::string plain;
  for (bool red = false; !line.empty();) {
    const std::size_t length = (std::min)(line.find(escape), line.size());
    std::string piece = lower_case(line.substr(0, length));
    if (std::ranges::any_of(piece, [](char byte) { return byte == ':' || (byte & 0x80) != 0; })) {
      respell(piece);
    }
    for (const char sign : piece) plain += red && is_among(sign, "oK") ? 'r' : sign;

    line.remove_prefix((std::min)(length + escape.size(), line.size()));
    const std::size_t end = (std::min)(line.find_first_not_of("0123456789;"), line.size());
    red = selects_red(line.substr(0, end));
    line.remove_prefix((std::min)(end + 1, line.size()));
  }
  return plain;
}

}  // namespace gridwit::connect4::detail
