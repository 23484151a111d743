// The commands of the connect4 program.
#pragma once

#include "common/options.hpp"

namespace four {

cli::Exit solve_command(const cli::Arguments& arguments);
cli::Exit analyse_command(const cli::Arguments& arguments);
cli::Exit review_command(const cli::Arguments& arguments);
cli::Exit move_command(const cli::Arguments& arguments);
cli::Exit count_command(const cli::Arguments& arguments);
cli::Exit play_command(const cli::Arguments& arguments);

}  // namespace four
