// Reads the FILE of a subcommand. Errors name the file.
#pragma once

#include <gridwit/mines/field.hpp>
#include <gridwit/mines/view.hpp>
#include <string>

namespace minesweeper {

/// An `.mbf` field.
[[nodiscard]] gridwit::mines::Field load_field(const std::string& path);

/// A `.mine` position or, if the name ends in `.mbf` or `.abf`, that field before the first move.
[[nodiscard]] gridwit::mines::View load_position(const std::string& path);

}  // namespace minesweeper
