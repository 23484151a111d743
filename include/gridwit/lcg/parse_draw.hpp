// Reads a draw as people type it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <gridwit/core/expected.hpp>
#include <gridwit/core/text.hpp>
#include <gridwit/lcg/draw.hpp>
#include <gridwit/lcg/words.hpp>
#include <string>
#include <string_view>

namespace gridwit::lcg {

namespace detail {

inline Expected<Draw> try_parse_range_draw(std::string_view bounds) {
  const std::size_t dots = bounds.find("..");
  if (dots == std::string_view::npos) {
    return InputError("a range is written range:LO..HI, such as range:1..6");
  }
  constexpr std::int64_t farthest = std::int64_t{1} << 61U;
  const auto low =
      try_parse_integer(bounds.substr(0, dots), "the LO of range:LO..HI", -farthest, farthest);
  const auto high =
      low ? try_parse_integer(bounds.substr(dots + 2), "the HI of range:LO..HI", *low, farthest)
          : low;
  if (!high) {
    return high.error();
  }
  return in_range(*low, *high);
}

/// `name` is in lower case. `top:B` takes up to `most_bits`.
inline Expected<Draw> try_parse_plain_draw(std::string_view name, std::uint64_t most_bits) {
  for (const Draw draw : {raw, real, java_long, java_float, uniform_real}) {
    if (name == to_string(draw)) {
      return draw;
    }
  }
  if (const auto bounds = after_prefix(name, "range:")) {
    return try_parse_range_draw(*bounds);
  }
  for (const Draw draw : {mod(0), bounded(0), scaled(0), top(0)}) {
    const std::string prefix = to_string(draw).substr(0, to_string(draw).size() - 1);
    if (const auto digits = after_prefix(name, prefix)) {
      const bool is_top = draw.kind == Draw::Kind::top;
      const auto number = try_parse_integer<std::uint64_t>(
          *digits, is_top ? "the B of top:B" : "the N of " + prefix + 'N', 1,
          is_top ? most_bits : ~std::uint64_t{0});
      return number ? Expected(Draw{draw.kind, *number}) : number.error();
    }
  }
  return InputError("unknown draw " + quote(name) +
                    "; choose from raw, mod:N, int:N, range:LO..HI, scaled:N, top:B, long, real, "
                    "float or uniform");
}

inline Expected<Draw> try_parse_draw(std::string_view text, std::uint64_t most_bits) {
  const std::string lowered = lower_case(trim(text));
  const std::string_view name = lowered;
  // A sign starts an offset, unless it belongs to a bound or is the second of "+-".
  std::size_t sign = name.find_first_of("+-", 1);
  while (sign != std::string_view::npos && (name[sign - 1] == ':' || name[sign - 1] == '.')) {
    sign = name.find_first_of("+-", sign + 1);
  }
  Expected<Draw> draw = try_parse_plain_draw(trim(name.substr(0, sign)), most_bits);
  if (!draw || sign == std::string_view::npos) {
    return draw;
  }
  const auto offset = try_parse_integer<std::int64_t>(
      name.substr(sign + (name[sign] == '+' ? 1 : 0)), "the K of +K");
  return offset ? Expected(*draw + *offset) : offset.error();
}

}  // namespace detail

/// `raw`, `mod:N`, `int:N`, `range:LO..HI`, `scaled:N`, `top:B` or `long`, each perhaps with `+K`
/// or
/// `-K`; or `real`, `float` or `uniform`.
inline Expected<Draw> try_parse_draw(std::string_view text) {
  return detail::try_parse_draw(text, 64);
}

/// This throws the error.
[[nodiscard]] inline Draw parse_draw(std::string_view text) { return try_parse_draw(text).value(); }

}  // namespace gridwit::lcg
