// Reads the FILE of a subcommand. Errors name the file.
#pragma once

#include <gridwit/mines/field.hpp>
#include <gridwit/mines/view.hpp>
#include <string>
#include <variant>

#include "common/options.hpp"

namespace minesweeper {

inline constexpr cli::Option format_option{"--format", "mine|minesweepr|matrix",
                                           "the alphabet of the position, where it is not plain"};

/// An `.mbf` field, or one as text.
[[nodiscard]] gridwit::mines::Field load_field(const std::string& path);

/// The one operand, read by `--format`. It is a field if its name ends in `.mbf` or `.abf`, or if
/// it has only `*` and `.` and no option says otherwise. Doubts about it go to stderr.
[[nodiscard]] std::variant<gridwit::mines::View, gridwit::mines::Field> load_position_or_field(
    const cli::Arguments& arguments);

}  // namespace minesweeper
