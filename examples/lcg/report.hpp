// Prints values, and tells a person how a search went.
#pragma once

#include <functional>
#include <gridwit/lcg/found.hpp>
#include <gridwit/lcg/stream.hpp>
#include <string>
#include <vector>

#include "common/options.hpp"

namespace lcg_program {

inline constexpr std::string_view likely_causes =
    "the likely causes are another draw or offset (see --draw), a value that is wrong or a gap "
    "between values (write ? or skip:LO..HI), or a generator that is no LCG, such as glibc's "
    "rand(), .NET's Random, the Mersenne Twister of Python and PHP, or JavaScript's Math.random";

inline constexpr std::string_view doubtful_prediction =
    "gaps of several lengths fit, and next assumes the fewest steps; end with a few values that "
    "have no such gap between them";

/// "1 state", "2 states".
[[nodiscard]] std::string counted(std::size_t count, const std::string& noun);

/// Prints `--count` lines, or fewer at Ctrl-C.
[[nodiscard]] cli::Exit print_values(const cli::Arguments& arguments,
                                     const std::function<std::string()>& next);

/// " next=a,b,c" for `count` values of `next`, or nothing for none.
[[nodiscard]] std::string next_values(std::size_t count, const std::function<std::string()>& next);

[[nodiscard]] std::vector<std::string> predictions(gridwit::lcg::Stream stream,
                                                   gridwit::lcg::Draw draw, std::size_t count);

/// "2 states fit", "about 2.8e+08 states fit".
[[nodiscard]] std::string count_of_states(const gridwit::lcg::Found& found);

/// Says on stderr whether the list is complete, by what method, and what would settle it.
[[nodiscard]] cli::Exit report(const gridwit::lcg::Found& found);

}  // namespace lcg_program
