// Places where a 50/50 may be lying in wait: two cells side by side, or a square of four, whose
// mines can swap unseen if every cell that could see the swap is itself a mine or a wall.
#pragma once

#include <array>
#include <cstddef>
#include <gridwit/mines/detail/frontier/board.hpp>
#include <vector>

namespace gridwit::mines::detail {

struct Trap {
  /// Unknown cells that could still be opened to see the swap. Spare places hold spot 0, a wall.
  using Witnesses = std::array<Spot, 3>;

  /// A pair, or the top left and bottom right of a square.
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
      // The second test passes quickly over the open sea, where every trap has many witnesses.
      if (square.kind != Kind::unknown ||
          (square.unknown & board[spot + down + 1].unknown) == 0xFF) {
        continue;
      }
      if ((square.unknown & east) != 0) {
        add<2>(board, pairs_, {{{spot, west_side}, {spot + 1, east_side}}});
      }
      if ((square.unknown & south) != 0) {
        add<2>(board, pairs_, {{{spot, north_side}, {spot + down, south_side}}});
      }
      if ((square.unknown & rest_of_square) == rest_of_square) {
        add<4>(board, squares_,
               {{{spot, north_west},
                 {spot + down + 1, south_east},
                 {spot + 1, north_east},
                 {spot + down, south_west}}});
      }
    }
  }

  [[nodiscard]] const std::vector<Trap>& pairs() const noexcept { return pairs_; }
  [[nodiscard]] const std::vector<Trap>& squares() const noexcept { return squares_; }

 private:
  static constexpr Around north_west = 0x01;
  static constexpr Around north_east = 0x04;
  static constexpr Around east = 0x10;
  static constexpr Around south_west = 0x20;
  static constexpr Around south = 0x40;
  static constexpr Around south_east = 0x80;
  static constexpr Around north_side = 0x07;
  static constexpr Around west_side = 0x29;
  static constexpr Around east_side = 0x94;
  static constexpr Around south_side = 0xE0;
  static constexpr Around rest_of_square = east | south | south_east;

  /// A cell of a trap, and the neighbours that see it alone. No two of a trap's overlap as masks.
  struct Part {
    Spot cell;
    Around watchers;
  };

  template <std::size_t Cells>
  static void add(const Board& board, std::vector<Trap>& traps,
                  const std::array<Part, Cells>& parts) {
    unsigned open = 0;
    unsigned unknown = 0;
    for (const auto& [cell, watchers] : parts) {
      open |= board[cell].open & watchers;
      unknown |= board[cell].unknown & watchers;
    }
    Trap trap{{parts[0].cell, parts[1].cell}};
    for (std::size_t room = trap.witnesses.size(); room > 0; --room) {
      unknown &= unknown - 1;
    }
    if (open != 0 || unknown != 0) {
      return;
    }
    std::size_t count = 0;
    bool seen = false;
    for (const auto& [cell, watchers] : parts) {
      board.for_each(cell, watchers, [&](Spot next) {
        seen |= board[next].kind == Kind::safe;
        if (board[next].kind == Kind::unknown) {
          trap.witnesses[count++] = next;
        }
      });
    }
    if (!seen) {
      traps.push_back(trap);
    }
  }

  std::vector<Trap> pairs_;
  std::vector<Trap> squares_;
};

}  // namespace gridwit::mines::detail
