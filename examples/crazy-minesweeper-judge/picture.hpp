// A finished game, drawn for a terminal.
#pragma once

#include <string>

#include "common/terminal.hpp"
#include "crazy-minesweeper-judge/referee.hpp"

namespace gridwit::crazy {

/// The first queries with their replies, then the field, and what the player took.
[[nodiscard]] std::string draw(const Record& record, const cli::Painter& paint);

}  // namespace gridwit::crazy
