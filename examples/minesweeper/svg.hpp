// An analysed position as a picture.
#pragma once

#include <string>

#include "minesweeper/report.hpp"

namespace minesweeper {

/// A heat map with the best move, and the hint if there is one.
[[nodiscard]] std::string as_svg(const Analysis& analysis);

}  // namespace minesweeper
