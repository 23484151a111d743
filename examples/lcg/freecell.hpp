// Microsoft FreeCell's deal, run backward: from the first cards to the deal's number.
#pragma once

#include <algorithm>
#include <gridwit/lcg/presets.hpp>
#include <gridwit/lcg/problem.hpp>
#include <span>
#include <string>
#include <vector>

namespace lcg_program {

namespace lcg = gridwit::lcg;

/// The game seeds `rand()` with the deal's number. It deals card `rand() % cards_left`, and moves
/// the last card into its place. Cards are written like "AC" and "TD".
inline lcg::Problem freecell_problem(std::span<const std::string> cards) {
  std::vector<std::string> deck;
  for (const char rank : std::string("A23456789TJQK")) {
    for (const char suit : std::string("CDHS")) {
      deck.push_back({rank, suit});
    }
  }
  lcg::Problem problem(lcg::msvc);
  problem.seeded_from({0, 0x7FFF'FFFF});  // rand() never shows the top bit.
  for (const std::string& card : cards) {
    const auto place = std::find(deck.begin(), deck.end(), card);
    if (place == deck.end()) {
      throw gridwit::InputError(gridwit::quote(card) + " is no card, or was dealt already");
    }
    problem.saw(lcg::mod(deck.size()), place - deck.begin());
    std::swap(*place, deck.back());
    deck.pop_back();
  }
  return problem;
}

}  // namespace lcg_program
