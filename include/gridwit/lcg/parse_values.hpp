// Reads draws and observations as people type them. On bad text each `try_` reader returns an
// `InputError`, and the plain one beside it throws that.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <gridwit/core/expected.hpp>
#include <gridwit/core/text.hpp>
#include <gridwit/lcg/problem.hpp>
#include <optional>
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
inline Expected<Draw> try_parse_draw(std::string_view text) {
  const std::string name = lower_case(trim(text));
  for (const Draw draw : {raw, real, java_long}) {
    if (name == to_string(draw)) {
      return draw;
    }
  }
  const auto with_number = [&](Draw::Kind kind, std::string_view what,
                               std::uint64_t most) -> Expected<Draw> {
    const std::string_view digits = std::string_view(name).substr(name.find(':') + 1);
    const auto number = try_parse_integer<std::uint64_t>(digits, what, 1, most);
    if (!number) {
      return number.error();
    }
    return Draw{kind, *number};
  };
  if (name.starts_with("mod:")) {
    return with_number(Draw::Kind::mod, "the N of mod:N", ~std::uint64_t{0});
  }
  if (name.starts_with("int:")) {
    return with_number(Draw::Kind::bounded, "the N of int:N", ~std::uint64_t{0});
  }
  if (name.starts_with("top:")) {
    return with_number(Draw::Kind::top, "the B of top:B", 64);
  }
  return InputError("unknown draw " + quote(text) +
                    "; choose from raw, mod:N, int:N, top:B, real or long");
}

[[nodiscard]] inline Draw parse_draw(std::string_view text) { return try_parse_draw(text).value(); }

namespace detail {

template <Number T>
Expected<Value> as_value(const Expected<T>& number) {
  if (!number) {
    return number.error();
  }
  return Value(*number);
}

/// One number, of the kind that `draw` gives.
inline Expected<Value> try_parse_value(std::string_view text, Draw draw) {
  if (draw == real) {
    const auto number = try_parse_real(text, "a real");
    if (!number) {
      return InputError("a real is written like 0.731, not " + quote(text));
    }
    return Value(*number);
  }
  if (const std::string word = lower_case(text); word == "true" || word == "false") {
    return Value(word == "true");
  }
  return text.starts_with('-') ? as_value(try_parse_integer<std::int64_t>(text, "a negative value"))
                               : as_value(try_parse_integer<std::uint64_t>(text, "a value"));
}

/// The reals that could have been printed as `text`, which reads as `number`, whether by rounding
/// or by cutting short. For "0.73" those are 0.725 to 0.74.
inline Expected<Values::Range> reals_printed_as(std::string_view text, double number) {
  if (number < 0 || number >= 1) {
    return InputError(quote(text) + " is outside the range of real, 0 to below 1");
  }
  const std::string_view digits = text.substr(0, text.find_first_of("eE"));
  const std::size_t point = digits.find('.');
  const std::size_t decimals = point == std::string_view::npos ? 0 : digits.size() - point - 1;
  const auto exponent =
      digits == text ? Expected(0)
                     : try_parse_integer(text.substr(digits.size() + 1), "the exponent", -999, 0);
  if (!exponent) {
    return exponent.error();
  }
  const double last_digit = std::pow(10.0, *exponent - static_cast<double>(decimals));
  // The sums are rounded too, so each end goes one double further.
  return Values::Range{std::nextafter((std::max)(number - last_digit / 2, 0.0), 0.0),
                       std::nextafter((std::min)(number + last_digit, 1.0), 1.0)};
}

/// `LOW..HIGH`, or one value.
inline Expected<Values::Range> try_parse_range(std::string_view text, Draw draw) {
  const std::size_t dots = text.find("..");
  const bool single = dots == std::string_view::npos;
  const auto low = try_parse_value(text.substr(0, dots), draw);
  const auto high = single ? low : try_parse_value(text.substr(dots + 2), draw);
  if (!low || !high) {
    return low ? high.error() : low.error();
  }
  if (single && draw == real) {
    return reals_printed_as(trim(text), low->as<double>());
  }
  return Values::Range{*low, *high};
}

}  // namespace detail

/// `17`, a range `3..9`, a choice `1|4|7..9`, all but any of those `!4`, or unknown `?`. A real
/// stands for all that would print as it. Whether a generator can give them is for `saw` to say.
inline Expected<Values> try_parse_values(std::string_view text, Draw draw) {
  text = trim(text);
  if (text == "?") {
    return anything();
  }
  const bool inverted = text.starts_with('!');
  std::vector<Values::Range> ranges;
  for (std::size_t start = inverted ? 1 : 0; start <= text.size();) {
    if (ranges.size() == max_choices) {
      return gridwit::detail::input_error("a value has at most ", max_choices, " choices");
    }
    const std::size_t bar = (std::min)(text.find('|', start), text.size());
    const auto range = detail::try_parse_range(text.substr(start, bar - start), draw);
    if (!range) {
      return range.error();
    }
    ranges.push_back(*range);
    start = bar + 1;
  }
  const Values values(std::move(ranges));
  return inverted ? except(values) : values;
}

[[nodiscard]] inline Values parse_values(std::string_view text, Draw draw) {
  return try_parse_values(text, draw).value();
}

/// The words of `text`, which white space, commas, semicolons and brackets divide.
[[nodiscard]] inline std::vector<std::string_view> observation_words(std::string_view text) {
  return words(text, " \t\r\n\v\f,;[]");
}

namespace detail {

/// Adds one word to `problem`, and returns its new `draw_count()`.
inline Expected<std::size_t> try_read_word(Problem& problem, std::string_view word,
                                           Draw usual_draw) {
  if (constexpr std::string_view skip = "skip:"; lower_case(word.substr(0, skip.size())) == skip) {
    const auto steps =
        try_parse_integer<std::uint64_t>(word.substr(skip.size()), "the N of skip:N");
    if (!steps) {
      return steps.error();
    }
    return problem.skip(*steps).draw_count();
  }
  if (problem.draw_count() >= max_observations) {
    return gridwit::detail::input_error("the values pass the limit of ", max_observations);
  }
  const std::size_t equals = word.find('=');
  const bool own_draw = equals != std::string_view::npos;
  const auto draw = own_draw ? try_parse_draw(word.substr(0, equals)) : Expected(usual_draw);
  if (!draw) {
    return draw.error();
  }
  const auto values = try_parse_values(word.substr(own_draw ? equals + 1 : 0), *draw);
  if (!values) {
    return values.error();
  }
  return problem.try_saw(*draw, *values);
}

}  // namespace detail

/// Adds the words of `text` to `problem`, and returns its new `draw_count()`. A word is values of
/// `draw`, `DRAW=VALUES` for another draw, or `skip:N` for unseen steps. An error gives the word's
/// number, and its line if `text` has line ends; the words before it stay added.
inline Expected<std::size_t> try_read_observations(Problem& problem, std::string_view text,
                                                   Draw draw) {
  std::size_t number = 0;
  for (const std::string_view word : observation_words(text)) {
    ++number;
    if (const auto read = detail::try_read_word(problem, word, draw); !read) {
      const auto line = static_cast<std::size_t>(std::count(text.data(), word.data(), '\n')) + 1;
      return InputError("value " + std::to_string(number) + ": " + read.error().what(),
                        {text.find('\n') == std::string_view::npos ? 0 : line});
    }
  }
  return problem.draw_count();
}

inline void read_observations(Problem& problem, std::string_view text, Draw draw) {
  static_cast<void>(try_read_observations(problem, text, draw).value());
}

}  // namespace gridwit::lcg
