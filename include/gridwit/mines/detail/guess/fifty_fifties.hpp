// Places where a 50/50 may form: a pair of cells side by side, or a box of 2x2, whose mines could
// swap without changing any number. Only some cells around could see the swap, its observers:
//
//     o . . o        o . . o
//     o A B o        . A B .       A and B are the cells, and o the observers.
//     o . . o        . B A .       The others touch as many A as B.
//                    o . . o
//
// If every observer turns out to be a mine or a wall, no clue can ever settle it.
#pragma once

#include <array>
#include <gridwit/mines/detail/board.hpp>
#include <gridwit/mines/detail/vectors.hpp>
#include <initializer_list>

namespace gridwit::mines::detail {

struct FiftyFifty {
  /// A pair, or the top left and bottom right of a box.
  std::array<CellId, 2> cells{};
  /// The observers that are still unknown. Spare places hold `no_cell`, which is a wall.
  std::array<CellId, 3> observers{};

  bool is_unavoidable() const { return observers[0] == no_cell; }
};

/// Lists the places with no open or safe observer, and at most three unknown ones. The rest are too
/// unlikely to become 50/50s.
class FiftyFifties {
 public:
  GRIDWIT_NOINLINE void find(const Board& board) {
    pairs_.clear();
    boxes_.clear();
    const int down = board.stride();
    for (CellId id = 0, end = board.id_count(); id < end; ++id) {
      const unsigned unknown = board[id].unknown;
      // The second test passes quickly over the interior, where every place has many observers.
      if (board[id].kind != Kind::unknown || (unknown & board[id + down + 1].unknown) == 0xFF) {
        continue;
      }
      if ((unknown & east) != 0) {
        add(board, pairs_, {{id, west_side}, {id + 1, east_side}});
      }
      if ((unknown & south) != 0) {
        add(board, pairs_, {{id, north_side}, {id + down, south_side}});
      }
      if ((unknown & rest_of_box) == rest_of_box) {
        add(board, boxes_,
            {{id, north_west},
             {id + down + 1, south_east},
             {id + 1, north_east},
             {id + down, south_west}});
      }
    }
  }

  const PodVector<FiftyFifty>& pairs() const { return pairs_; }
  const PodVector<FiftyFifty>& boxes() const { return boxes_; }

 private:
  static constexpr NeighbourMask north_west = 0x01, north = 0x02, north_east = 0x04;
  static constexpr NeighbourMask west = 0x08, east = 0x10;
  static constexpr NeighbourMask south_west = 0x20, south = 0x40, south_east = 0x80;
  static constexpr NeighbourMask north_side = north_west | north | north_east;
  static constexpr NeighbourMask west_side = north_west | west | south_west;
  static constexpr NeighbourMask east_side = north_east | east | south_east;
  static constexpr NeighbourMask south_side = south_west | south | south_east;
  static constexpr NeighbourMask rest_of_box = east | south | south_east;

  /// One cell of a place, and its observers. No two masks of one place have a bit in common.
  struct Part {
    CellId cell;
    NeighbourMask observers;
  };

  /// The quick half of the test, on masks alone.
  GRIDWIT_INLINE static void add(const Board& board, PodVector<FiftyFifty>& list,
                                 std::initializer_list<Part> parts) {
    unsigned open = 0, unknown = 0;
    GRIDWIT_UNROLL
    for (const Part part : parts) {
      open |= board[part.cell].open & part.observers;
      unknown |= board[part.cell].unknown & part.observers;
    }
    for (int allowed = 0; allowed < 3; ++allowed) {
      unknown &= unknown - 1;  // takes one observer away
    }
    if (open == 0 && unknown == 0) {
      add_unless_observed(board, list, parts);
    }
  }

  GRIDWIT_NOINLINE static void add_unless_observed(const Board& board, PodVector<FiftyFifty>& list,
                                                   std::initializer_list<Part> parts) {
    FiftyFifty found{{parts.begin()[0].cell, parts.begin()[1].cell}};
    CellId* spare = found.observers.data();
    for (const Part part : parts) {
      for (const CellId observer : board.around(part.cell, part.observers)) {
        if (board[observer].kind == Kind::safe) {
          return;
        }
        if (board[observer].kind == Kind::unknown) {
          *spare++ = observer;
        }
      }
    }
    list.push_back(found);
  }

  PodVector<FiftyFifty> pairs_, boxes_;
};

}  // namespace gridwit::mines::detail
