// The subcommands of the lcg program.
#pragma once

#include "common/options.hpp"

namespace lcg_program {

cli::Exit list(const cli::Arguments& arguments);
cli::Exit generate(const cli::Arguments& arguments);
cli::Exit distance(const cli::Arguments& arguments);
cli::Exit recover(const cli::Arguments& arguments);
cli::Exit when(const cli::Arguments& arguments);
cli::Exit identify(const cli::Arguments& arguments);
cli::Exit freecell(const cli::Arguments& arguments);

}  // namespace lcg_program
