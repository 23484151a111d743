// The strength of the program's moves: `--level` and `--seed`.
#pragma once

#include <cstdint>
#include <gridwit/connect4/levels.hpp>

#include "common/options.hpp"
#include "connect4/any_position.hpp"

// The levels' search is compiled once, in level.cpp.
extern template gridwit::connect4::Reply gridwit::connect4::move_at_level(const four::AnyPosition&,
                                                                          const LevelOptions&);

namespace four {

/// Full strength, unless `--level` is given.
[[nodiscard]] connect4::LevelOptions level_of(const cli::Arguments& arguments,
                                              std::uint64_t default_seed);

}  // namespace four
