// Connect four on a plain grid, with a plain memoised minimax: what the fast code must agree with.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridwit/bitboard/direction.hpp>
#include <gridwit/connect4/position.hpp>
#include <gridwit/core/random.hpp>
#include <string>
#include <unordered_map>

namespace reference {

using gridwit::Cell;
using gridwit::Direction;
using gridwit::Size;
namespace direction = gridwit::direction;
namespace connect4 = gridwit::connect4;

class Connect4 {
 public:
  template <class G>
  explicit Connect4(const connect4::BasicPosition<G>& position)
      : size_(position.size()), line_(position.geometry().line), ply_(position.ply()) {
    for (int index = 0; index < size_.area(); ++index) {
      const connect4::Disc disc = position.at(size_.cell_at(index));
      const char mark = disc == connect4::Disc::mover ? mover() : opponent();
      grid_ += disc == connect4::Disc::none ? '.' : mark;
    }
  }

  [[nodiscard]] char mover() const { return ply_ % 2 == 0 ? 'x' : 'o'; }
  [[nodiscard]] char opponent() const { return ply_ % 2 == 0 ? 'o' : 'x'; }
  [[nodiscard]] const std::string& grid() const { return grid_; }

  [[nodiscard]] char at(Cell cell) const {
    return size_.contains(cell) ? grid_[static_cast<std::size_t>(size_.index_of(cell))] : '#';
  }

  /// Where a disc lands in `column`: off the board if that is full.
  [[nodiscard]] Cell landing(int column) const {
    Cell cell{0, column};
    while (size_.contains(cell) && at(cell) != '.') {
      ++cell.row;
    }
    return cell;
  }

  /// Whether `mark` on `cell` would be part of a line.
  [[nodiscard]] bool completes_line(Cell cell, char mark) const {
    return std::ranges::any_of(direction::axes, [&](Direction axis) {
      int length = 1;
      for (const Direction step : {axis, -axis}) {
        for (Cell next = cell + step; at(next) == mark; next = next + step) {
          ++length;
        }
      }
      return length >= line_;
    });
  }

  void put(Cell cell) {
    grid_[static_cast<std::size_t>(size_.index_of(cell))] = mover();
    ++ply_;
  }

  using Memory = std::unordered_map<std::string, int>;

  /// The exact score. Precondition: nobody has won.
  [[nodiscard]] int score(Memory& memory) const {
    if (const auto known = memory.find(grid_); known != memory.end()) {
      return known->second;
    }
    for (int column = 0; column < size_.width; ++column) {
      if (size_.contains(landing(column)) && completes_line(landing(column), mover())) {
        return (size_.area() + 1 - ply_) / 2;
      }
    }
    int best = ply_ == size_.area() ? 0 : -size_.area();
    for (int column = 0; column < size_.width; ++column) {
      if (size_.contains(landing(column))) {
        Connect4 next = *this;
        next.put(landing(column));
        best = std::max(best, -next.score(memory));
      }
    }
    return memory[grid_] = best;
  }

 private:
  Size size_;
  int line_;
  int ply_;
  std::string grid_;
};

/// A random unfinished position with `empty` cells left, in which the mover cannot win at once.
/// Both sides shun threats that can be played, so that even a large board fills up.
template <class G>
connect4::BasicPosition<G> quiet_position(const G& geometry, int empty, gridwit::Random& random) {
  connect4::BasicPosition<G> position(geometry);
  for (int failures = 0; position.empty_count() > empty;) {
    const connect4::Column column{random.below(geometry.width())};
    if (position.can_play(column)) {
      const auto next = position.after(column);
      const bool threatens = (next.opponent_threats() & next.playable()).any();
      if ((next.mover_threats() & next.playable()).none() && (!threatens || failures > 8)) {
        position = next;
        failures = 0;
      }
    }
    if (++failures > 20 * geometry.width()) {
      position = connect4::BasicPosition<G>(geometry);
      failures = 0;
    }
  }
  return position;
}

}  // namespace reference
