// A quick first look at every cell, to choose the few that are worth a closer one.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <gridwit/mines/frontier/census.hpp>
#include <gridwit/mines/guess/features.hpp>
#include <utility>
#include <vector>

namespace gridwit::mines::detail {

inline float knob[8] = {0.15F, 0.5F, 0.5F, 0.0F, 0.8F};

/// The unknown cells that might be the best guess, the likeliest first; at least one.
[[nodiscard]] inline std::vector<Spot> shortlist(const Board& board, const Census& census,
                                                 const Outlook& outlook) {
  // Part of the risk on a cell of a trap would have to be run later anyway.
  std::vector<float> rebates(board.spots());
  for (const Trap& pair : outlook.traps().pairs()) {
    const float chance = outlook.chance_of(pair);
    for (const Spot cell : pair.cells) {
      rebates[cell] += knob[1] * chance;
    }
    for (const Spot witness : pair.witnesses) {
      rebates[witness] += knob[2] * chance;
    }
  }
  std::vector<std::pair<float, Spot>> scored;
  // Cells far from every clue differ only in their number of neighbours, so one of each will do.
  std::array<bool, 9> seen_far{};
  for (Spot spot = 0; spot < board.spots(); ++spot) {
    const Square& square = board[spot];
    if (square.kind != Kind::unknown) {
      continue;
    }
    if (square.open == 0 && square.unknown_count > 3) {
      bool far = true;
      board.for_each(spot, square.unknown, [&](Spot next) { far &= board[next].open == 0; });
      if (far && std::exchange(seen_far[square.unknown_count], true)) {
        continue;
      }
    }
    const auto safety = static_cast<float>(1 - census.chance(spot));
    const float promise = outlook.surroundings(board, spot).promise();
    scored.emplace_back((safety + rebates[spot]) * (1 + knob[0] * promise) + (square.open != 0 ? knob[3] : 0), spot);
  }
  std::ranges::sort(scored, std::greater{});
  std::vector<Spot> cells;
  cells.reserve(scored.size());
  for (const auto& [score, spot] : scored) {
    cells.push_back(spot);
  }
  return cells;
}

}  // namespace gridwit::mines::detail
