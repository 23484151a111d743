// Generators whose modulus has up to 1,024 bits, and those whose constants are not known. These
// headers need Boost.Multiprecision, so `lcg.hpp` does not include them.
#pragma once

#include <gridwit/lcg/wide/constants.hpp>
#include <gridwit/lcg/wide/generator.hpp>
#include <gridwit/lcg/wide/parse.hpp>
#include <gridwit/lcg/wide/solve.hpp>
