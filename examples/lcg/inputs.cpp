#include "inputs.hpp"

#include <gridwit/lcg/parse_draw.hpp>
#include <gridwit/lcg/parse_generator.hpp>
#include <iostream>

#include "common/program.hpp"
#include "wide.hpp"

namespace lcg_program {

namespace {

void warn_of_padding(const cli::Arguments& arguments, std::string_view text) {
  if (const auto word = lcg::padded_number_in(text); word && !arguments.has("--hex")) {
    cli::report(gridwit::quote(*word) +
                " is read as decimal; if its leading zeros mean hexadecimal, give --hex");
  }
}

}  // namespace

lcg::Base base_of(const cli::Arguments& arguments) {
  return arguments.has("--hex") ? lcg::Base::hexadecimal : lcg::Base::decimal;
}

std::string text_of_values(const cli::Arguments& arguments) {
  constexpr std::size_t max_size = 8 << 20;
  const auto& operands = arguments.operands();
  std::string text;
  if (operands.empty() || operands == std::vector<std::string>{"-"}) {
    text = gridwit::read_text(std::cin, max_size);
  } else {
    for (const std::string& operand : operands) {
      // A comment ends with its operand.
      const std::string decoded = gridwit::read_text(operand, max_size);
      for (const std::string_view word : lcg::observation_words(decoded)) {
        (text += word) += ' ';
      }
    }
  }
  if (lcg::observation_words(text).empty()) {
    throw cli::UsageError("no values were given, as arguments or on stdin");
  }
  warn_of_padding(arguments, text);
  return text;
}

lcg::Generator generator_of(const cli::Arguments& arguments) {
  arguments.require({"--generator"});
  if (is_wide(arguments)) {
    refuse_wide(arguments);
  }
  lcg::Generator generator = *arguments.parse("--generator", [](std::string_view text) {
    return lcg::parse_generator(reduced_constants(text));
  });
  if (const auto bits = arguments.parse("--bits", lcg::parse_bit_range)) {
    if (!generator.origin.empty()) {
      throw cli::UsageError("--bits goes with a generator that is given as A,C,M");
    }
    generator.output_bits = bits;
  }
  return generator;
}

lcg::Draw draw_of(const cli::Arguments& arguments, const lcg::Generator& generator) {
  const lcg::Draw draw = arguments.parse("--draw", lcg::parse_draw).value_or(lcg::raw);
  lcg::Stream(generator, 0).next(draw);
  return draw;
}

std::string_view start_option(const cli::Arguments& arguments) {
  if (arguments.has("--seed") == arguments.has("--state")) {
    throw cli::UsageError("give either --seed or --state");
  }
  const std::string_view name = arguments.has("--seed") ? "--seed" : "--state";
  warn_of_padding(arguments, *arguments.text(name));
  return name;
}

lcg::Stream stream_of(const cli::Arguments& arguments) {
  const lcg::Generator generator = generator_of(arguments);
  const std::string_view name = start_option(arguments);
  return {generator, *arguments.parse(name, [&](std::string_view text) {
            const std::string number = lcg::plain_number(text, base_of(arguments));
            return name == "--seed" ? generator.state_of(lcg::parse_seed(number))
                                    : gridwit::parse_integer<lcg::State>(number, "a state", 0,
                                                                         generator.modulus().max());
          })};
}

std::optional<std::size_t> predictions_wanted(const cli::Arguments& arguments) {
  return arguments.integer<std::size_t>("--predict", 0, 1'000'000);
}

}  // namespace lcg_program
