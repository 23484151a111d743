// Opening books in the connect4 program: the one that searches read, and the command that builds
// them.
#pragma once

#include <gridwit/connect4/book.hpp>
#include <optional>

#include "common/options.hpp"
#include "connect4/any_position.hpp"

namespace four {

/// The book of `--book`, or else the shipped one if it suits.
[[nodiscard]] std::optional<connect4::Book> book_for(const cli::Arguments& arguments,
                                                     const AnyGeometry& geometry);

cli::Exit book_command(const cli::Arguments& arguments);

}  // namespace four
