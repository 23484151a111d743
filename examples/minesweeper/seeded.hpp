// The parts of `minesweeper` that know a generator.
#pragma once

#include <gridwit/mines/player.hpp>
#include <vector>

#include "common/options.hpp"

namespace minesweeper {

[[nodiscard]] cli::Command seed_command();

/// `others`, followed by the options that say how the mines were laid and how to search.
[[nodiscard]] std::vector<cli::Option> with_generator_options(std::vector<cli::Option> others);

/// Whether any of those was given. Throws a `UsageError` if so, but without `--generator`.
[[nodiscard]] bool names_a_generator(const cli::Arguments& arguments);

/// `minesweeper bot --generator NAME`.
[[nodiscard]] cli::Exit joined_bot(const cli::Arguments& arguments,
                                   const gridwit::mines::PlayerOptions& player);

}  // namespace minesweeper
