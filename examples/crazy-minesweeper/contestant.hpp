// The program's player: the library's hybrid player, given the contest's seeds and held to its time
// limit.
#pragma once

#include <gridwit/core/limits.hpp>
#include <gridwit/mines/seeded/hybrid_player.hpp>

#include "contest.hpp"
#include "protocol.hpp"
#include "thinking_time.hpp"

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

  [[nodiscard]] mines::Move choose() {
    if (player_.candidates() != nullptr) {
      return player_.choose();
    }
    return time_.spend([this](const Limits& limits) { return player_.choose(limits); });
  }

  void saw(Cell cell, mines::Tile tile) { player_.saw(cell, tile); }

 private:
  mines::HybridPlayer player_;
  ThinkingTime time_;
};

}  // namespace gridwit::crazy
