// Linear congruential generators, and finding their state from what they drew.
// Each of these headers can be included singly, and needs the standard library alone. lcg/wide.hpp,
// for moduli past 64 bits and for unknown constants, needs Boost and is left out.
#pragma once

#include <gridwit/lcg/candidates.hpp>
#include <gridwit/lcg/constants.hpp>
#include <gridwit/lcg/distance.hpp>
#include <gridwit/lcg/engine.hpp>
#include <gridwit/lcg/freecell.hpp>
#include <gridwit/lcg/identify.hpp>
#include <gridwit/lcg/idioms.hpp>
#include <gridwit/lcg/parse_generator.hpp>
#include <gridwit/lcg/parse_values.hpp>
#include <gridwit/lcg/presets.hpp>
#include <gridwit/lcg/reseeded.hpp>
#include <gridwit/lcg/shuffle.hpp>
#include <gridwit/lcg/solve.hpp>
#include <gridwit/lcg/stream.hpp>
#include <gridwit/lcg/when.hpp>
