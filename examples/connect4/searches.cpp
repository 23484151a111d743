#include "connect4/searches.hpp"

template class gridwit::connect4::AnySolver<gridwit::connect4::any_line>;
template class gridwit::connect4::AnyEngine<gridwit::connect4::any_line>;
