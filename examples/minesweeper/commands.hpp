// The subcommands of `minesweeper`, and the options that several of them take.
#pragma once

#include <gridwit/core/text.hpp>
#include <gridwit/mines/effort.hpp>
#include <gridwit/mines/field.hpp>

#include "common/options.hpp"

namespace minesweeper {

[[nodiscard]] cli::Command analyse_command();
[[nodiscard]] cli::Command simulate_command();
[[nodiscard]] cli::Command deal_command();
[[nodiscard]] cli::Command play_command();
[[nodiscard]] cli::Command bot_command();
[[nodiscard]] cli::Command generate_command();
[[nodiscard]] cli::Command measure_command();

inline constexpr cli::Option effort_option{"--effort", "fast|best|deep",
                                           "how hard to think (best)"};
inline constexpr cli::Option size_option{"--size", "WxH", "the board (30x16)"};
inline constexpr cli::Option mines_option{"--mines", "M", "how many mines (99 on 30x16)"};
inline constexpr cli::Option seed_option{"--seed", "S", "chooses the series of fields (0)"};
inline constexpr cli::Option lives_option{"--lives", "N", "mines that are forgiven (0)"};

[[nodiscard]] inline gridwit::mines::Effort effort_of(const cli::Arguments& arguments) {
  using gridwit::mines::Effort;
  const auto name = arguments.choice("--effort", {"fast", "best", "deep"});
  return name == "fast" ? Effort::fast : name == "deep" ? Effort::deep : Effort::best;
}

[[nodiscard]] inline gridwit::Cell parse_cell(std::string_view text) {
  const auto parts = gridwit::words(text, ",");
  if (parts.size() != 2) {
    throw gridwit::InputError("a cell is written ROW,COLUMN, not " + gridwit::quote(text));
  }
  return {gridwit::parse_integer<int>(parts[0], "the row"),
          gridwit::parse_integer<int>(parts[1], "the column")};
}

[[nodiscard]] inline int lives_of(const cli::Arguments& arguments) {
  return arguments.integer("--lives", 0).value_or(0);
}

[[nodiscard]] inline gridwit::mines::Deal deal_of(const cli::Arguments& arguments) {
  constexpr gridwit::mines::Deal expert{{30, 16}, 99};
  const gridwit::Size size = arguments.parse("--size", gridwit::parse_size).value_or(expert.size);
  if (size != expert.size) {
    arguments.require({"--mines"});
  }
  return {size, arguments.integer("--mines", 0).value_or(expert.mines),
          arguments.integer<std::uint64_t>("--seed").value_or(0)};
}

}  // namespace minesweeper
