// The library's solver and engine for any size. They are costly to compile, so every program that
// uses them shares the instantiations in searches.cpp.
#pragma once

#include <gridwit/connect4/any_size.hpp>

extern template class gridwit::connect4::AnySolver<gridwit::connect4::any_line>;
extern template class gridwit::connect4::AnyEngine<gridwit::connect4::any_line>;

namespace four {

using AnySolver = gridwit::connect4::AnySolver<gridwit::connect4::any_line>;
using AnyEngine = gridwit::connect4::AnyEngine<gridwit::connect4::any_line>;

}  // namespace four
