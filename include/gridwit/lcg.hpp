// Linear congruential generators, and finding their state from what they drew.
// Each of these headers can be included singly, and needs the standard library alone.
#pragma once

#include <gridwit/lcg/candidates.hpp>
#include <gridwit/lcg/constants.hpp>
#include <gridwit/lcg/distance.hpp>
#include <gridwit/lcg/engine.hpp>
#include <gridwit/lcg/identify.hpp>
#include <gridwit/lcg/parse_generator.hpp>
#include <gridwit/lcg/parse_values.hpp>
#include <gridwit/lcg/presets.hpp>
#include <gridwit/lcg/solve.hpp>
#include <gridwit/lcg/stream.hpp>
