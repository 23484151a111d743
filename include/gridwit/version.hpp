// The library's version. The build reads it from here.
#pragma once

#include <string_view>

namespace gridwit {

inline constexpr std::string_view version = "0.1.0";

}  // namespace gridwit
