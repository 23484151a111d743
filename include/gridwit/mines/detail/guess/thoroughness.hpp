// How far the search for a guess goes.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <gridwit/mines/effort.hpp>

namespace gridwit::mines::detail {

/// One round of a knock-out among the best guesses so far.
struct Heat {
  /// How many take part, and the least share of the leader's value that they must have.
  std::size_t entrants = 0;
  double least_share = 1;
  /// A reply is looked into if the chance of reaching it, cut at each ply, is above this.
  double least_reach = 1;
};

struct Thoroughness {
  /// Cells whose replies are worked out, at the top and further down.
  std::size_t width = 8;
  std::size_t inner_width = 3;
  std::array<Heat, 3> heats{};
  double safe_ply_cut = 0.7;
  double guess_ply_cut = 0.3;
  /// The endgame search is tried with up to this many fields, at the top and further down.
  double endgame_fields = 200;
  double inner_endgame_fields = 60;
  std::uint64_t endgame_steps = 500'000;
};

[[nodiscard]] constexpr Thoroughness thoroughness_of(Effort effort) noexcept {
  if (effort == Effort::fast) {
    return {};
  }
  return {.width = 12,
          .heats = {{{8, 0.97, 0.06}, {4, 0.985, 0.015}, {2, 0.995, 0.003}}},
          .endgame_fields = 1500,
          .endgame_steps = 10'000'000};
}

}  // namespace gridwit::mines::detail
