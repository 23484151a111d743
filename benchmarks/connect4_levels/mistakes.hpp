// Counts the plain mistakes of a player by their kind: a win not taken, a threat not blocked, and a
// disc put under the opponent's winning cell.
#pragma once

#include <array>
#include <cstddef>
#include <gridwit/connect4/position.hpp>
#include <optional>
#include <ostream>

namespace levels {

namespace connect4 = gridwit::connect4;

/// How often a mistake was made, of the times that it could have been.
struct Rate {
  int made = 0;
  int chances = 0;

  void count(bool was_made) {
    made += was_made ? 1 : 0;
    ++chances;
  }

  friend std::ostream& operator<<(std::ostream& out, const Rate& rate) {
    if (rate.chances == 0) return out << '-';
    return out << (200 * rate.made + rate.chances) / (2 * rate.chances) << "% of " << rate.chances;
  }
};

class Mistakes {
 public:
  /// Takes note of `move`. A win or a block counts only if it is the only one, along one line.
  template <connect4::Geometry G>
  void observe(const connect4::BasicPosition<G>& position, connect4::Column move) {
    const G& geometry = position.geometry();
    const auto open = position.playable();
    const auto played = open & cells_of(geometry, move);
    const auto count = [&](ByLine& rates, const auto& discs, const auto& cells) {
      if (cells.several()) return;
      if (const auto line = line_through(geometry, discs, cells.lowest())) {
        rates[*line].count(played != cells);
      }
    };
    if (const auto wins = open & position.mover_threats(); wins.any()) {
      count(wins_, position.mover(), wins);
    } else if (const auto blocks = open & position.opponent_threats(); blocks.any()) {
      count(blocks_, position.opponent(), blocks);
    } else if (const auto under = open & (position.opponent_threats() >> 1);
               under.any() && under != open) {
      under_threat_.count((played & under).any());
    }
  }

  friend std::ostream& operator<<(std::ostream& out, const Mistakes& mistakes) {
    const auto print = [&](const char* name, const ByLine& rates) {
      out << "  " << name << ": column " << rates[column] << ", row " << rates[row] << ", diagonal "
          << rates[diagonal] << '\n';
    };
    print("wins missed", mistakes.wins_);
    print("blocks missed", mistakes.blocks_);
    return out << "  played under a threat: " << mistakes.under_threat_ << '\n';
  }

 private:
  enum Line : std::size_t { column, row, diagonal };
  using ByLine = std::array<Rate, 3>;

  /// The line that `discs` would complete at `bit`, unless there are several.
  template <connect4::Geometry G>
  static std::optional<Line> line_through(const G& geometry, const typename G::Board& discs,
                                          int bit) {
    const auto run = [&](int step) {
      int length = 0;
      for (int at = bit + step; at >= 0 && at < G::bit_limit && discs.test(at); at += step)
        ++length;
      return length;
    };
    const int stride = stride_of(geometry);
    std::optional<Line> found;
    for (const int step : {1, stride, stride - 1, stride + 1}) {
      if (run(step) + 1 + run(-step) < geometry.line) continue;
      if (found) return std::nullopt;
      found = step == 1 ? column : step == stride ? row : diagonal;
    }
    return found;
  }

  ByLine wins_{};
  ByLine blocks_{};
  Rate under_threat_{};
};

}  // namespace levels
