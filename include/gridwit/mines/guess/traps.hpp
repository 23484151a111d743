// Places where a 50/50 may be lying in wait: two cells side by side, or a square of four, whose
// mines can swap unseen if every cell that could see the swap is itself a mine or a wall.
#pragma once

#include <array>
#include <cstddef>
#include <gridwit/mines/frontier/board.hpp>
#include <initializer_list>
#include <vector>

namespace gridwit::mines::detail {

struct Trap {
  /// Unknown cells that could still be opened to see the swap. Spare places hold a wall.
  using Witnesses = std::array<Spot, 3>;

  /// A pair, or one diagonal of a square.
  std::array<Spot, 2> cells{};
  Witnesses witnesses{};

  [[nodiscard]] bool is_sprung() const noexcept { return witnesses[0] == 0; }
};

/// The traps with at most three witnesses; the others are too unlikely to matter.
class Traps {
 public:
  void find(const Board& board) {
    pairs_.clear();
    squares_.clear();
    const Spot down = board.stride();
    for (Spot spot = 0; spot < board.spots(); ++spot) {
      const Square& square = board[spot];
      if (square.kind != Kind::unknown) {
        continue;
      }
      // A cell with eight unknown neighbours has three witnesses on its own side.
      if ((square.unknown & right) != 0 && (square.unknown & board[spot + 1].unknown) != 0xFF) {
        add(board, pairs_, {spot, spot + 1},
            {spot - down - 1, spot - 1, spot + down - 1, spot - down + 2, spot + 2, spot + down + 2});
      }
      if ((square.unknown & below) != 0 && (square.unknown & board[spot + down].unknown) != 0xFF) {
        const Spot far = spot + 2 * down;
        add(board, pairs_, {spot, spot + down},
            {spot - down - 1, spot - down, spot - down + 1, far - 1, far, far + 1});
      }
      const Spot across = spot + down + 1;
      if ((square.unknown & corner) == corner && (square.unknown & board[across].unknown) != 0xFF) {
        add(board, squares_, {spot, across},
            {spot - down - 1, spot - down + 2, across + down - 2, across + down + 1});
      }
    }
  }

  [[nodiscard]] const std::vector<Trap>& pairs() const noexcept { return pairs_; }
  [[nodiscard]] const std::vector<Trap>& squares() const noexcept { return squares_; }

 private:
  static constexpr Around right = 0x10;
  static constexpr Around below = 0x40;
  static constexpr Around corner = 0xD0;

  static void add(const Board& board, std::vector<Trap>& traps, std::array<Spot, 2> cells,
                  std::initializer_list<Spot> witnesses) {
    Trap trap{cells};
    std::size_t count = 0;
    for (const Spot witness : witnesses) {
      const Kind kind = board[witness].kind;
      if (kind == Kind::mine || kind == Kind::wall) {
        continue;
      }
      if (kind != Kind::unknown || count == trap.witnesses.size()) {
        return;
      }
      trap.witnesses[count++] = witness;
    }
    traps.push_back(trap);
  }

  std::vector<Trap> pairs_;
  std::vector<Trap> squares_;
};

}  // namespace gridwit::mines::detail
