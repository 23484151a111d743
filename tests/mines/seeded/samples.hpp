// What the tests of seeded fields share.
#pragma once

#include <doctest/doctest.h>

#include <gridwit/lcg/presets.hpp>
#include <gridwit/mines/seeded.hpp>

#include "reference/seeded_mines.hpp"

namespace seeded_test {

using namespace gridwit;
using namespace gridwit::mines;
namespace naive = reference::seeded;

inline constexpr Size contest_size{30, 16};
inline constexpr lcg::SeedRange contest_seeds{100, 10'000};

/// A rule such as a user might write: of three draws, and not by remainders alone.
struct DiagonalRule {
  static constexpr std::size_t draws = 3;

  static Cell cell(Size size, Outputs<draws> outputs) {
    return {
        static_cast<int>((outputs[0] / 8 + outputs[2] / 4) % static_cast<unsigned>(size.height)),
        static_cast<int>(outputs[1] / 16 % static_cast<unsigned>(size.width))};
  }
};

}  // namespace seeded_test
