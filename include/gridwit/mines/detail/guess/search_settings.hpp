// How far the search for a guess goes: every difference between the efforts.
#pragma once

#include <array>
#include <cstdint>
#include <gridwit/mines/effort.hpp>

namespace gridwit::mines::detail {

/// One round of successive halving: fewer of the best guesses so far are searched more deeply.
struct Round {
  /// How many take part, and the least share of the leader's value that they must have.
  int guesses = 0;
  double least_share = 1;
  /// A reply is searched if the chance of reaching it, discounted at each ply, is at least this.
  double least_reach = 1;
};

struct SearchSettings {
  /// The cells that are evaluated, at the root and further down.
  int width = 8;
  int inner_width = 3;
  std::array<Round, 5> rounds{};
  double safe_ply_discount = 0.7;
  double guess_ply_discount = 0.3;
  /// The endgame search is tried with up to this many fields, at the root and further down.
  double endgame_fields = 200;
  double inner_endgame_fields = 60;
  std::uint64_t endgame_steps = 500'000;
};

constexpr SearchSettings settings_for(Effort effort) {
  if (effort == Effort::fast) {
    return {};
  }
  if (effort == Effort::deep) {
    return {.width = 32,
            .inner_width = 4,
            .rounds = {{{20, 0.94, 0.1},
                        {10, 0.97, 0.03},
                        {5, 0.985, 0.008},
                        {3, 0.993, 0.002},
                        {2, 0.997, 0.0007}}},
            .safe_ply_discount = 0.8,
            .guess_ply_discount = 0.6,
            .endgame_fields = 8000,
            .inner_endgame_fields = 100,
            .endgame_steps = 60'000'000};
  }
  return {.width = 12,
          .rounds = {{{8, 0.97, 0.06}, {4, 0.985, 0.015}, {2, 0.995, 0.003}}},
          .endgame_fields = 1500,
          .endgame_steps = 10'000'000};
}

}  // namespace gridwit::mines::detail
