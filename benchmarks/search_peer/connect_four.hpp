// Connect four on 8 columns and 7 rows, as a user of the library would write it. Like gtsa's, it
// lists its moves from the left and has no evaluation but who has won.
#pragma once

#include <bit>
#include <cstdint>
#include <gridwit/search/game.hpp>

namespace peer {

/// Each column is a byte, from the bottom up. Its spare top bit stops a line from wrapping.
class ConnectFour {
 public:
  static constexpr int width = 8;

  [[nodiscard]] gridwit::search::MoveList<int, width> moves() const {
    gridwit::search::MoveList<int, width> list;
    for (std::uint64_t open = lost_ ? 0 : top_row & ~occupied_; open != 0; open &= open - 1) {
      list.push_back(std::countr_zero(open) / 8);
    }
    return list;
  }

  void play(int column) {
    theirs_ ^= occupied_;
    const std::uint64_t disc = (occupied_ + (std::uint64_t{1} << 8 * column)) & ~occupied_;
    theirs_ |= disc;
    occupied_ |= disc;
    lost_ = has_four(theirs_);
    first_to_move_ = !first_to_move_;
  }

  [[nodiscard]] bool is_over() const { return lost_ || (top_row & ~occupied_) == 0; }
  [[nodiscard]] bool mover() const { return first_to_move_; }
  [[nodiscard]] int score() const { return lost_ ? -1 : 0; }
  [[nodiscard]] std::uint64_t key() const { return theirs_ + occupied_; }

 private:
  static constexpr std::uint64_t top_row = 0x4040'4040'4040'4040;

  static bool has_four(std::uint64_t discs) {
    const auto fours = [&](int step) {
      const std::uint64_t pairs = discs & discs >> step;
      return pairs & pairs >> 2 * step;
    };
    return (fours(1) | fours(7) | fours(8) | fours(9)) != 0;
  }

  std::uint64_t theirs_ = 0;  // the discs of who moved last
  std::uint64_t occupied_ = 0;
  bool lost_ = false;
  bool first_to_move_ = true;
};

}  // namespace peer
