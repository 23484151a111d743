#include "connect4/searches.hpp"

template class gridwit::connect4::AnySolver<>;
template class gridwit::connect4::AnyEngine<>;
