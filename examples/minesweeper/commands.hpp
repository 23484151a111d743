// The subcommands of `minesweeper`, and the options that several of them take.
#pragma once

#include <gridwit/mines/effort.hpp>
#include <gridwit/mines/view.hpp>

#include "common/options.hpp"

namespace minesweeper {

[[nodiscard]] cli::Command analyse_command();
[[nodiscard]] cli::Command simulate_command();
[[nodiscard]] cli::Command deal_command();
[[nodiscard]] cli::Command play_command();
[[nodiscard]] cli::Command bot_command();

inline constexpr cli::Option effort_option{"--effort", "fast|best", "how hard to think (best)"};
inline constexpr cli::Option lives_option{"--lives", "N", "mines that are forgiven (0)"};

[[nodiscard]] inline gridwit::mines::Effort effort_of(const cli::Arguments& arguments) {
  using gridwit::mines::Effort;
  return arguments.choice("--effort", {"fast", "best"}) == "fast" ? Effort::fast : Effort::best;
}

[[nodiscard]] inline int lives_of(const cli::Arguments& arguments) {
  return arguments.integer("--lives", 0).value_or(0);
}

}  // namespace minesweeper
