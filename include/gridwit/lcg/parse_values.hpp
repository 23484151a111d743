// Reads draws and observations as people type them. Each call throws `InputError` on bad text.
#pragma once

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <gridwit/core/text.hpp>
#include <gridwit/lcg/problem.hpp>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace gridwit::lcg {

/// The most observations that `read_observations` lets a problem have.
inline constexpr std::size_t max_observations = 250'000;

/// The most choices in one word, as in `1|4|7..9`.
inline constexpr std::size_t max_choices = 100'000;

/// `raw`, `mod:N`, `int:N`, `top:B`, `real` or `long`.
[[nodiscard]] inline Draw parse_draw(std::string_view text) {
  const std::string name = lower_case(trim(text));
  for (const Draw draw : {raw, real, java_long}) {
    if (name == to_string(draw)) {
      return draw;
    }
  }
  const auto number = [&](std::string_view what, std::uint64_t most) {
    return parse_integer<std::uint64_t>(std::string_view(name).substr(4), what, 1, most);
  };
  if (name.starts_with("mod:")) {
    return mod(number("the N of mod:N", ~std::uint64_t{0}));
  }
  if (name.starts_with("int:")) {
    return bounded(number("the N of int:N", ~std::uint64_t{0}));
  }
  if (name.starts_with("top:")) {
    return top(number("the B of top:B", 64));
  }
  throw InputError("unknown draw " + quote(text) +
                   "; choose from raw, mod:N, int:N, top:B, real or long");
}

namespace detail {

[[nodiscard]] inline Value parse_whole(std::string_view text) {
  if (const std::string word = lower_case(text); word == "true" || word == "false") {
    return word == "true";
  }
  if (text.starts_with('-')) {
    return parse_integer<std::int64_t>(text, "a negative value");
  }
  return parse_integer<std::uint64_t>(text, "a value");
}

[[nodiscard]] inline double parse_real(std::string_view text) {
  const std::string_view digits = text.substr(text.starts_with('+') ? 1 : 0);
  double number = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (error != std::errc{} || end != digits.data() + digits.size() || !std::isfinite(number)) {
    throw InputError("a real is written like 0.731, not " + quote(text));
  }
  return number;
}

/// The reals that could have been printed as `text`, whether by rounding or by cutting short.
[[nodiscard]] inline Values::Range reals_printed_as(std::string_view text) {
  const double number = parse_real(text);
  if (number < 0 || number >= 1) {
    throw InputError(quote(text) + " is outside the range of real, 0 to below 1");
  }
  const std::size_t letter = std::min(text.find_first_of("eE"), text.size());
  const std::size_t decimals = letter - std::min(text.find('.'), letter - 1) - 1;
  const int exponent =
      letter == text.size() ? 0 : parse_integer(text.substr(letter + 1), "the exponent", -999, 0);
  const double last_digit = std::pow(10.0, exponent - static_cast<double>(decimals));
  // The sums are rounded too, so each end goes one double further.
  return {std::nextafter(std::max(number - last_digit / 2, 0.0), 0.0),
          std::nextafter(std::min(number + last_digit, 1.0), 1.0)};
}

[[nodiscard]] inline Values::Range parse_range(std::string_view text, Draw draw) {
  const std::size_t dots = text.find("..");
  if (dots == std::string_view::npos) {
    return draw == real ? reals_printed_as(text)
                        : Values::Range{parse_whole(text), parse_whole(text)};
  }
  const auto parse_end = [&](std::string_view end) {
    return draw == real ? Value(parse_real(end)) : parse_whole(end);
  };
  return {parse_end(text.substr(0, dots)), parse_end(text.substr(dots + 2))};
}

}  // namespace detail

/// `17`, a range `3..9`, a choice `1|4|7..9`, all but any of those `!4`, or unknown `?`. A real
/// stands for all that would print as it.
[[nodiscard]] inline Values parse_values(std::string_view text, Draw draw) {
  text = trim(text);
  if (text == "?") {
    return anything();
  }
  const bool inverted = text.starts_with('!');
  std::vector<Values::Range> ranges;
  for (std::size_t start = inverted ? 1 : 0; start <= text.size();) {
    if (ranges.size() == max_choices) {
      throw InputError("a value has at most " + std::to_string(max_choices) + " choices");
    }
    const std::size_t bar = std::min(text.find('|', start), text.size());
    ranges.push_back(detail::parse_range(text.substr(start, bar - start), draw));
    start = bar + 1;
  }
  const Values values(std::move(ranges));
  return inverted ? except(values) : values;
}

/// The words of `text`, which white space, commas, semicolons and brackets divide.
[[nodiscard]] inline std::vector<std::string_view> observation_words(std::string_view text) {
  return words(text, " \t\r\n\v\f,;[]");
}

namespace detail {

inline void read_observation(Problem& problem, std::string_view word, Draw usual_draw) {
  if (constexpr std::string_view skip = "skip:"; lower_case(word.substr(0, skip.size())) == skip) {
    problem.skip(parse_integer<std::uint64_t>(word.substr(skip.size()), "the N of skip:N"));
    return;
  }
  if (problem.draw_count() >= max_observations) {
    throw InputError("the values pass the limit of " + std::to_string(max_observations));
  }
  const std::size_t equals = word.find('=');
  const bool own_draw = equals != std::string_view::npos;
  const Draw draw = own_draw ? parse_draw(word.substr(0, equals)) : usual_draw;
  problem.saw(draw, parse_values(word.substr(own_draw ? equals + 1 : 0), draw));
}

}  // namespace detail

/// Adds the words of `text` to `problem`. A word is values of `draw`, `DRAW=VALUES` for another
/// draw, or `skip:N` for unseen steps. An error gives the word's number, and its line if `text` has
/// line ends; the words before it stay added.
inline void read_observations(Problem& problem, std::string_view text, Draw draw) {
  std::size_t number = 0;
  for (const std::string_view word : observation_words(text)) {
    try {
      ++number;
      detail::read_observation(problem, word, draw);
    } catch (const InputError& error) {
      const auto line = static_cast<std::size_t>(std::count(text.data(), word.data(), '\n')) + 1;
      throw InputError("value " + std::to_string(number) + ": " + error.what(),
                       {text.find('\n') == std::string_view::npos ? 0 : line});
    }
  }
}

}  // namespace gridwit::lcg
