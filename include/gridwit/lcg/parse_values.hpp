// Reads observations as people type them. On bad text each `try_` reader returns an
// `InputError`, and the plain one beside it throws that.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <gridwit/core/expected.hpp>
#include <gridwit/core/text.hpp>
#include <gridwit/lcg/parse_draw.hpp>
#include <gridwit/lcg/problem.hpp>
#include <gridwit/lcg/shuffle.hpp>
#include <gridwit/lcg/words.hpp>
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

namespace detail {

template <Number T>
Expected<Value> as_value(const Expected<T>& number) {
  if (!number) {
    return number.error();
  }
  return Value(*number);
}

/// One number, of the kind that `draw` gives.
inline Expected<Value> try_parse_value(std::string_view text, Draw draw, Base base) {
  if (draw.gives_reals()) {
    const auto number = try_parse_real(without_suffix(text, "fFdD"), "a real");
    if (!number) {
      return InputError("a real is written like 0.731, not " + quote(text));
    }
    return Value(*number);
  }
  if (const std::string word = lower_case(text); word == "true" || word == "false") {
    return Value(word == "true");
  }
  const std::string number = plain_number(text, base);
  return number.starts_with('-')
             ? as_value(try_parse_integer<std::int64_t>(number, "a negative value"))
             : as_value(try_parse_integer<std::uint64_t>(number, "a value"));
}

/// The reals that could have been printed as `text`, which reads as `number`, whether by rounding
/// or by cutting short. For "0.73" those are 0.725 to 0.74, and for "1.00" they are 0.995 and up.
inline Expected<Values::Range> reals_printed_as(std::string_view text, double number) {
  if (number < 0 || number > 1) {
    return InputError(quote(text) + " is outside the range of real, 0 to 1");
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
inline Expected<Values::Range> try_parse_range(std::string_view text, Draw draw, Base base) {
  const std::size_t dots = text.find("..");
  const bool single = dots == std::string_view::npos;
  const auto low = try_parse_value(text.substr(0, dots), draw, base);
  const auto high = single ? low : try_parse_value(text.substr(dots + 2), draw, base);
  if (!low || !high) {
    return low ? high.error() : low.error();
  }
  if (single && draw.gives_reals()) {
    return reals_printed_as(without_suffix(text, "fFdD"), low->as<double>());
  }
  return Values::Range{*low, *high};
}

}  // namespace detail

/// `17`, a range `3..9`, a choice `1|4|7..9`, all but any of those `!4`, or unknown `?`. A real
/// stands for all that would print as it. Whether a generator can give them is for `saw` to say.
inline Expected<Values> try_parse_values(std::string_view text, Draw draw,
                                         Base base = Base::decimal) {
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
    const auto range = detail::try_parse_range(text.substr(start, bar - start), draw, base);
    if (!range) {
      return range.error();
    }
    ranges.push_back(*range);
    start = bar + 1;
  }
  const Values values(std::move(ranges));
  return inverted ? except(values) : values;
}

[[nodiscard]] inline Values parse_values(std::string_view text, Draw draw,
                                         Base base = Base::decimal) {
  return try_parse_values(text, draw, base).value();
}

namespace detail {

/// Java's ints and longs are often printed as unsigned. A range counts if all of it is so.
[[nodiscard]] inline Values as_java_signs_them(const Values& values, Draw draw) {
  std::vector<Values::Range> ranges = values.ranges();
  for (auto& [low, high] : ranges) {
    if (draw == raw && low > INT32_MAX && high <= UINT32_MAX && low <= high) {
      low = low.as<std::int32_t>();
      high = high.as<std::int32_t>();
    } else if (draw == java_long && low > INT64_MAX && low <= high) {
      low = low.as<std::int64_t>();
      high = high.as<std::int64_t>();
    }
  }
  const Values signed_values(std::move(ranges));
  return values.inverted() ? except(signed_values) : signed_values;
}

/// The `N` or `LO..HI` of a gap.
inline Expected<std::size_t> try_read_gap(Problem& problem, std::string_view text) {
  const std::size_t dots = text.find("..");
  const auto least = try_parse_integer<std::uint64_t>(text.substr(0, dots), "the N of skip:N");
  const auto most =
      dots == std::string_view::npos
          ? least
          : try_parse_integer<std::uint64_t>(text.substr(dots + 2), "the HI of skip:LO..HI");
  if (!least || !most) {
    return least ? most.error() : least.error();
  }
  return problem.try_skip(*least, *most);
}

/// Items such as `2/0/1`, which may also count from one.
inline Expected<std::size_t> try_read_shuffle(Problem& problem, std::string_view text,
                                              Shuffle kind) {
  std::vector<std::size_t> order;
  for (const std::string_view word : words(text, "/")) {
    const auto item = try_parse_integer<std::size_t>(word, "an item of a shuffle", 0, max_shuffle);
    if (!item) {
      return item.error();
    }
    order.push_back(*item);
  }
  const bool from_one = std::find(order.begin(), order.end(), 0U) == order.end();
  for (std::size_t& item : order) {
    item -= from_one ? 1 : 0;
  }
  return order.empty() ? InputError("a shuffle is written like shuffle=2/0/1")
                       : try_saw_shuffle(problem, order, kind);
}

/// Adds one word to `problem`, and returns its new `draw_count()`.
inline Expected<std::size_t> try_read_word(Problem& problem, std::string_view word, Draw usual_draw,
                                           Base base) {
  if (const auto gap = after_prefix(word, "skip:")) {
    return try_read_gap(problem, *gap);
  }
  if (after_prefix(word, "reseed:")) {
    return InputError("reseed: cannot be used here, where the values must come from one seeding");
  }
  if (problem.draw_count() >= max_observations) {
    return gridwit::detail::input_error("the values pass the limit of ", max_observations);
  }
  if (const auto order = after_prefix(word, "shuffle=")) {
    return try_read_shuffle(problem, *order, Shuffle::platform);
  }
  if (const auto order = after_prefix(word, "shuffle:mod=")) {
    return try_read_shuffle(problem, *order, Shuffle::by_mod);
  }
  const std::size_t equals = word.find('=');
  const bool own_draw = equals != std::string_view::npos;
  const auto draw = own_draw ? lcg::try_parse_draw(word.substr(0, equals)) : Expected(usual_draw);
  const auto values =
      draw ? try_parse_values(word.substr(own_draw ? equals + 1 : 0), *draw, base) : draw.error();
  if (!values) {
    return values.error();
  }
  const bool is_java = problem.generator().platform == Platform::java;
  return problem.try_saw(*draw, is_java ? as_java_signs_them(*values, *draw) : *values);
}

}  // namespace detail

/// Adds the words of `text` to `problem`, and returns its new `draw_count()`. A word is values of
/// `draw`, `DRAW=VALUES` for another draw, `skip:N` or `skip:LO..HI` for unseen steps, or
/// `shuffle=2/0/1`. An error gives the word's number, and its line if `text` has line ends; the
/// words before it stay added.
inline Expected<std::size_t> try_read_observations(Problem& problem, std::string_view text,
                                                   Draw draw, Base base = Base::decimal) {
  const auto error = detail::read_words(text, [&](std::string_view word) {
    return detail::try_read_word(problem, word, draw, base);
  });
  return error ? Expected<std::size_t>(*error) : problem.draw_count();
}

inline void read_observations(Problem& problem, std::string_view text, Draw draw,
                              Base base = Base::decimal) {
  static_cast<void>(try_read_observations(problem, text, draw, base).value());
}

}  // namespace gridwit::lcg
