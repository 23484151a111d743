// Tells a person how a search went.
#pragma once

#include <gridwit/lcg/found.hpp>
#include <string>

#include "common/options.hpp"

namespace lcg_program {

/// "2 states fit", "about 2.8e+08 states fit".
[[nodiscard]] std::string count_of_states(const gridwit::lcg::Found& found);

/// Says on stderr whether the list is complete, by what method, and what would settle it.
[[nodiscard]] cli::Exit report(const gridwit::lcg::Found& found);

}  // namespace lcg_program
