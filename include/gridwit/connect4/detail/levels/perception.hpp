// Which threats a player notices during one move. For each side, cell and direction, chance settles
// beforehand whether it would see a line completed there, so a blind spot lasts through all of its
// looking ahead. A player that is blind to the rising diagonal at `*` neither blocks that cell nor
// keeps from playing under it, but would see a row completed there:
//
//     . . . *
//     . . O .
//     . O X O
//     O X X X
#pragma once

#include <array>
#include <cstddef>
#include <gridwit/connect4/any_line.hpp>
#include <gridwit/connect4/detail/levels/skill.hpp>
#include <gridwit/connect4/position.hpp>
#include <gridwit/core/random.hpp>

namespace gridwit::connect4::detail {

enum class Whose { own, theirs };

/// What the mover in a position notices of one side's threats.
template <Geometry G>
class Perception {
  using Board = typename G::Board;

 public:
  Perception(const BasicPosition<G>& position, Whose whose, const Skill& skill, Random& random) {
    const G& geometry = position.geometry();
    const int stride = stride_of(geometry);
    const Board discs = whose == Whose::own ? position.mover() : position.opponent();
    // It watches its own plans twice as closely as the opponent's.
    const int inattention = whose == Whose::own ? 1 : 2;
    directions_ = {{{.step = 1, .difficulty = 1},
                    {.step = stride, .difficulty = 2},
                    {.step = stride - 1, .difficulty = 4},
                    {.step = stride + 1, .difficulty = 4}}};
    for (LineDirection& direction : directions_) {
      const Board urgent = walk_gaps(geometry, discs, direction.step) & position.playable();
      for (const int bit : geometry.cells() ^ position.occupied()) {
        const int misses = urgent.test(bit) ? skill.misses_now : skill.misses_later;
        if (random.below(1000) >= misses * direction.difficulty * inattention) {
          direction.noticed.set(bit);
        }
      }
    }
  }

  /// The part of `connect4::threats` that is noticed.
  [[nodiscard]] Board threats(const G& geometry, const Board& discs,
                              const Board& occupied) const noexcept {
    Board cells{};
    for (const LineDirection& direction : directions_) {
      cells |= walk_gaps(geometry, discs, direction.step) & direction.noticed;
    }
    return cells & ~occupied;
  }

 private:
  struct LineDirection {
    int step = 0;
    int difficulty = 0;  ///< How many times as often as a column it is overlooked.
    Board noticed{};
  };

  std::array<LineDirection, 4> directions_;
};

}  // namespace gridwit::connect4::detail
