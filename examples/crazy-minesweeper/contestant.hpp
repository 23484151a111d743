// The player that is submitted: the library's hybrid player, given the contest's seeds and held to
// its time limit.
#pragma once

#include <algorithm>
#include <chrono>
#include <gridwit/core/limits.hpp>
#include <gridwit/mines/seeded/hybrid_player.hpp>

#include "contest.hpp"
#include "protocol.hpp"

namespace gridwit::crazy {

class Contestant {
 public:
  explicit Contestant(const Opening& opening, Kernel kernel = best_kernel())
      : player_(mines::View(opening.size, opening.mines),
                {.rules = rules, .effort = mines::Effort::best}) {
    if (opening.size == board) {
      player_.trust(mines::Candidates(fields_with(opening.mines, kernel), seeds));
    }
  }

  /// Without a seed, a move may take a small share of the time that is left.
  [[nodiscard]] mines::Move choose() {
    if (player_.candidates() != nullptr) {
      return player_.choose();
    }
    const auto start = std::chrono::steady_clock::now();
    const mines::Move move = player_.choose({.time = std::max(time_left_, Seconds(0)) / 16});
    time_left_ -= std::chrono::steady_clock::now() - start;
    return move;
  }

  void saw(Cell cell, mines::Tile tile) { player_.saw(cell, tile); }

 private:
  mines::HybridPlayer player_;
  /// Half of the contest's second; the rest is for input, output and a slower machine.
  Seconds time_left_{0.5};
};

}  // namespace gridwit::crazy
