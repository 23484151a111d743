// Games that are small enough to solve outright, one for each thing that a `Game` may do.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <gridwit/core/random.hpp>
#include <gridwit/search/game.hpp>

namespace reference {

using gridwit::search::MoveList;

constexpr bool has_three_in_line(unsigned cells) {
  for (const unsigned line : {0007U, 0070U, 0700U, 0111U, 0222U, 0444U, 0421U, 0124U}) {
    if ((cells & line) == line) return true;
  }
  return false;
}

/// The five members and nothing else.
struct TicTacToe {
  unsigned mine = 0;
  unsigned theirs = 0;

  [[nodiscard]] MoveList<int, 9> moves() const {
    MoveList<int, 9> list;
    for (int cell = 0; cell < 9 && score() == 0; ++cell) {
      if (((mine | theirs) >> cell & 1U) == 0) list.push_back(cell);
    }
    return list;
  }
  void play(int cell) { *this = {theirs, mine | 1U << cell}; }
  [[nodiscard]] int mover() const { return std::popcount(mine | theirs) % 2; }
  [[nodiscard]] int score() const { return has_three_in_line(theirs) ? -1 : 0; }
  [[nodiscard]] unsigned key() const { return mine << 9U | theirs; }
};

/// Passes, a margin of victory and a key of two words: Othello on 4 by 3 cells.
struct TinyOthello {
  static constexpr int width = 4;
  static constexpr int height = 3;
  static constexpr int max_score = width * height;
  static constexpr int pass = -1;

  std::uint64_t mine = 0b0000'0100'0010;
  std::uint64_t theirs = 0b0000'0010'0100;
  bool black = true;

  [[nodiscard]] std::uint64_t flips(int cell) const {
    if (((mine | theirs) >> cell & 1U) != 0) return 0;
    std::uint64_t all = 0;
    for (int way = 0; way < 9; ++way) {
      const auto at = [&](int steps) {
        const int row = cell / width + steps * (way / 3 - 1);
        const int column = cell % width + steps * (way % 3 - 1);
        const bool inside = row >= 0 && row < height && column >= 0 && column < width;
        return inside ? std::uint64_t{1} << (row * width + column) : 0;
      };
      std::uint64_t run = 0;
      int steps = 1;
      while ((at(steps) & theirs) != 0) run |= at(steps++);
      if ((at(steps) & mine) != 0) all |= run;
    }
    return all;
  }
  [[nodiscard]] MoveList<int, max_score> placements() const {
    MoveList<int, max_score> list;
    for (int cell = 0; cell < width * height; ++cell) {
      if (flips(cell) != 0) list.push_back(cell);
    }
    return list;
  }
  [[nodiscard]] MoveList<int, max_score> moves() const {
    auto list = placements();
    if (list.empty() && !TinyOthello{theirs, mine}.placements().empty()) list.push_back(pass);
    return list;
  }
  void play(int cell) {
    const std::uint64_t won = cell == pass ? 0 : flips(cell) | std::uint64_t{1} << cell;
    *this = {theirs & ~won, mine | won, !black};
  }
  [[nodiscard]] bool mover() const { return black; }
  [[nodiscard]] int score() const { return std::popcount(mine) - std::popcount(theirs); }
  [[nodiscard]] std::array<std::uint64_t, 2> key() const {
    return {mine, 2 * theirs + (black ? 1 : 0)};
  }
};

/// Extra moves: dots and boxes on a row of three boxes. Who closes a box moves again.
struct DotsAndBoxes {
  static constexpr int max_score = 3;
  enum class Player : std::uint8_t { red, blue };

  unsigned drawn = 0;  ///< Bits 0-3 are the upright edges, 4-6 the top ones and 7-9 the bottom.
  int lead = 0;        ///< The mover's boxes less the other's.
  Player player = Player::red;

  [[nodiscard]] int boxes() const {
    return std::popcount(drawn & drawn >> 1U & drawn >> 4U & drawn >> 7U & 7U);
  }
  [[nodiscard]] MoveList<int, 10> moves() const {
    MoveList<int, 10> list;
    for (int edge = 0; edge < 10; ++edge) {
      if ((drawn >> edge & 1U) == 0) list.push_back(edge);
    }
    return list;
  }
  void play(int edge) {
    const int before = boxes();
    drawn |= 1U << edge;
    lead += boxes() - before;
    if (boxes() == before) {
      lead = -lead;
      player = player == Player::red ? Player::blue : Player::red;
    }
  }
  [[nodiscard]] Player mover() const { return player; }
  [[nodiscard]] int score() const { return lead; }
  [[nodiscard]] int key() const {
    return (static_cast<int>(drawn) * 8 + lead + max_score) * 2 + static_cast<int>(player);
  }
};

/// Cycles, with extra moves and margins too: a token walks a random graph. A place with no way out
/// ends the game. Each seed makes another graph.
template <int Places>
struct Maze {
  static constexpr bool repeats = true;
  static constexpr int max_score = 3;

  std::uint64_t seed = 0;
  int place = 0;

  [[nodiscard]] int drawn(int what, int bound) const {
    return gridwit::Random(seed, static_cast<std::uint64_t>(8 * place + what)).below(bound);
  }
  [[nodiscard]] MoveList<int, 3> moves() const {
    MoveList<int, 3> list;
    const int ways = place != 0 && drawn(3, 5) == 0 ? 0 : 1 + drawn(4, 3);
    for (int way = 0; way < ways; ++way) list.push_back(way);
    return list;
  }
  void play(int way) { place = drawn(way, Places); }
  [[nodiscard]] int mover() const { return drawn(5, 2); }
  [[nodiscard]] int score() const { return drawn(6, 2 * max_score + 1) - max_score; }
  [[nodiscard]] std::uint64_t key() const {
    return seed * Places + static_cast<std::uint64_t>(place);
  }
};

/// Hundreds of moves, of a class type: Nim on two heaps. Who takes the last stone wins.
struct Nim {
  struct Take {
    std::uint8_t heap = 0;
    int stones = 0;
    bool operator==(const Take&) const = default;
  };

  std::array<int, 2> heaps{};
  int player = 0;

  [[nodiscard]] MoveList<Take, 600> moves() const {
    MoveList<Take, 600> list;
    for (std::uint8_t heap = 0; heap < 2; ++heap) {
      for (int stones = heaps.at(heap); stones >= 1; --stones) list.push_back({heap, stones});
    }
    return list;
  }
  void play(Take take) {
    heaps.at(take.heap) -= take.stones;
    player = 1 - player;
  }
  [[nodiscard]] int mover() const { return player; }
  [[nodiscard]] static int score() { return -1; }
  [[nodiscard]] int key() const { return (heaps[0] * 1024 + heaps[1]) * 2 + player; }
};

}  // namespace reference
