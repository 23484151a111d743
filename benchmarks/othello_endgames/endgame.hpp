// A line of an OBF file: the 64 cells, the side to move, and moves with their exact scores.
//
//     --XXXXX--OOOXX-O-OOOXXOX-OXOXOXXOXXXOXXX--XOXOXX-XXXOOO--OOOOO-- X; G8:+18; H1:+12;
#pragma once

#include <algorithm>
#include <gridwit/bitboard/picture.hpp>
#include <gridwit/core/text.hpp>
#include <map>
#include <string>
#include <string_view>

#include "codingame-othello/evaluation.hpp"
#include "codingame-othello/protocol.hpp"

namespace othello {

struct Endgame {
  GuidedPosition game;
  std::map<Cell, int> scores;

  [[nodiscard]] int best_score() const {
    int best = -Position::max_score;
    for (const auto& [move, score] : scores) best = std::max(best, score);
    return best;
  }

  [[nodiscard]] bool is_best(Cell move) const {
    return scores.contains(move) && scores.at(move) == best_score();
  }
};

/// Throws `InputError`.
inline Endgame parse_endgame(std::string_view line) {
  const std::string text = gridwit::lower_case(line);
  const auto fields = gridwit::words(text, " \t;:");
  if (fields.size() < 4 || fields.size() % 2 != 0 || (fields[1] != "x" && fields[1] != "o")) {
    throw gridwit::InputError("an endgame is its cells, X or O to move, and each MOVE:SCORE");
  }
  const Board own = gridwit::parse_bitboard<8, 8>(fields[0], {fields[1], "xo-."});
  const Board discs = gridwit::parse_bitboard<8, 8>(fields[0], {"xo", "-."});
  if ((centre & ~discs).any()) throw gridwit::InputError("a centre cell is empty");

  Endgame endgame{{{own, discs ^ own}}, {}};
  const Board legal = endgame.game.moves();
  for (std::size_t i = 2; i < fields.size(); i += 2) {
    const auto move = find_move(fields[i], legal);
    if (!move) throw gridwit::InputError(gridwit::quote(fields[i]) + " is not a legal move");
    endgame.scores[*move] = gridwit::parse_integer(fields[i + 1], "a score", -64, 64);
  }
  return endgame;
}

}  // namespace othello
