// The network worked out from nothing for each position, cell by cell on a plain grid.
#pragma once

#include <algorithm>
#include <array>
#include <gridwit/bitboard/direction.hpp>
#include <gridwit/connect4/position.hpp>
#include <string_view>
#include <vector>

namespace reference {

using gridwit::Cell;
using gridwit::Direction;
using gridwit::Size;
namespace direction = gridwit::direction;
namespace connect4 = gridwit::connect4;

class Network {
 public:
  explicit Network(std::string_view letters, int units = 64) : wide_(units) {
    for (const char letter : letters) {
      if (letter != '\n') {
        levels_.push_back(letter - 'P');
      }
    }
  }

  template <class G>
  [[nodiscard]] int evaluate(const connect4::BasicPosition<G>& position) const {
    const Units units = first_layer(position);
    const Units twins = first_layer(position.mirrored());
    const int head = (planes * position.size().area() + 1) * wide_ +
                     position.empty_count() % 2 * (2 * wide_ + 2) * narrow;
    int output = 0;
    for (int k = 0; k < narrow; ++k) {
      const auto weight = [&](int row) { return level(head + row * narrow + k); };
      for (const int sign : {1, -1}) {
        int sum = 127 * weight(2 * wide_);
        for (int i = 0; i < wide_; ++i) {
          const int unit = units.at(static_cast<std::size_t>(i));
          const int twin = twins.at(static_cast<std::size_t>(i));
          sum += (unit + twin) * weight(i) + sign * (unit - twin) * weight(wide_ + i);
        }
        output += std::max(sum, 0) * weight(2 * wide_ + 1);
      }
    }
    return output / (127 * 32 * 32 / 100);
  }

 private:
  static constexpr int planes = 6;
  static constexpr int narrow = 16;
  using Units = std::vector<int>;

  [[nodiscard]] int level(int index) const { return levels_.at(static_cast<std::size_t>(index)); }

  /// The fewest discs that `side` lacks in a line through `cell` that is still open to it.
  template <class G>
  static int lacking(const connect4::BasicPosition<G>& position, Cell cell, connect4::Disc side) {
    int fewest = 99;
    for (const Direction axis : direction::axes) {
      Cell start = cell;
      for (int back = 0; back < G::line; ++back, start = start + -axis) {
        int count = 0;
        Cell next = start;
        for (int step = 0; step < G::line; ++step, next = next + axis) {
          const bool inside = position.size().contains(next);
          const bool empty = inside && position.at(next) == connect4::Disc::none;
          count += empty ? 1 : inside && position.at(next) == side ? 0 : 99;
        }
        fewest = std::min(fewest, count);
      }
    }
    return fewest;
  }

  template <class G>
  [[nodiscard]] Units first_layer(const connect4::BasicPosition<G>& position) const {
    using connect4::Disc;
    const int area = position.size().area();
    Units sums(static_cast<std::size_t>(wide_));
    const auto add_row = [&](int row) {
      for (int i = 0; i < wide_; ++i) {
        const int n = level(row * wide_ + i);
        sums.at(static_cast<std::size_t>(i)) += n + n * n * n / 512;
      }
    };
    add_row(planes * area);
    for (const Disc side : {Disc::mover, Disc::opponent}) {
      const int plane = (position.empty_count() + int{side == Disc::opponent}) % 2;
      for (int index = 0; index < area; ++index) {
        const Cell cell = position.size().cell_at(index);
        const int lack = position.at(cell) == Disc::none ? lacking(position, cell, side) : 99;
        const std::array on{position.at(cell) == side, lack == 1, lack <= 2};
        for (std::size_t kind = 0; kind < on.size(); ++kind) {
          if (on.at(kind)) {
            add_row((2 * static_cast<int>(kind) + plane) * area + index);
          }
        }
      }
    }
    for (int& sum : sums) {
      sum = std::clamp(sum, 0, 127);
    }
    return sums;
  }

  int wide_;
  std::vector<int> levels_;
};

}  // namespace reference
