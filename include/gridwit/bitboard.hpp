// Sets of cells as machine words: `Bits` is the bit set, and `Bitboard` lays it on a grid.
#pragma once

#include <gridwit/bitboard/bitboard.hpp>
#include <gridwit/bitboard/bits.hpp>
#include <gridwit/bitboard/counts.hpp>
#include <gridwit/bitboard/direction.hpp>
#include <gridwit/bitboard/fill.hpp>
#include <gridwit/bitboard/hash.hpp>
#include <gridwit/bitboard/picture.hpp>
#include <gridwit/bitboard/symmetry.hpp>
