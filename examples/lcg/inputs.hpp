// The options and values that several subcommands take.
#pragma once

#include <gridwit/lcg/stream.hpp>
#include <gridwit/lcg/words.hpp>
#include <string>

#include "common/options.hpp"

namespace lcg_program {

namespace lcg = gridwit::lcg;

/// How `--hex` says to read values, states and seeds.
[[nodiscard]] lcg::Base base_of(const cli::Arguments& arguments);

/// The operands, or stdin if there are none or just `-`. It warns of numbers that look hexadecimal.
[[nodiscard]] std::string text_of_values(const cli::Arguments& arguments);

/// `--generator`, with `--bits`.
[[nodiscard]] lcg::Generator generator_of(const cli::Arguments& arguments);

/// `--draw`. Throws if the generator lacks it.
[[nodiscard]] lcg::Draw draw_of(const cli::Arguments& arguments, const lcg::Generator& generator);

/// The name of the one of `--seed` and `--state` that was given, which it warns of likewise.
[[nodiscard]] std::string_view start_option(const cli::Arguments& arguments);

/// The generator at `--seed` or `--state`.
[[nodiscard]] lcg::Stream stream_of(const cli::Arguments& arguments);

/// `--predict`, if it was given.
[[nodiscard]] std::optional<std::size_t> predictions_wanted(const cli::Arguments& arguments);

}  // namespace lcg_program
