// A connect-four position: a small constexpr value that knows the rules.
#pragma once

#include <cassert>
#include <gridwit/connect4/geometry.hpp>
#include <gridwit/connect4/threats.hpp>
#include <vector>

namespace gridwit::connect4 {

/// What a cell holds. The mover is the side whose turn it is.
enum class Disc { none, mover, opponent };

template <Geometry G>
class BasicPosition {
 public:
  using Board = typename G::Board;

  /// The empty board.
  constexpr BasicPosition() = default;
  constexpr explicit BasicPosition(const G& geometry) noexcept : geometry_(geometry) {}

  /// Precondition: `mover` is part of `occupied`, and no disc floats.
  constexpr BasicPosition(const Board& mover, const Board& occupied,
                          const G& geometry = {}) noexcept
      : geometry_(geometry), mover_(mover), occupied_(occupied), ply_(occupied.count()) {
    assert((mover & ~occupied).none() && (occupied & ~geometry.cells()).none());
    assert((occupied & (occupied + geometry.bottom_row())).none());
  }

  [[nodiscard]] constexpr const G& geometry() const noexcept { return geometry_; }
  [[nodiscard]] constexpr Size size() const noexcept { return size_of(geometry_); }

  /// The number of discs on the board.
  [[nodiscard]] constexpr int ply() const noexcept { return ply_; }
  [[nodiscard]] constexpr int empty_count() const noexcept { return size().area() - ply_; }

  [[nodiscard]] constexpr Board mover() const noexcept { return mover_; }
  [[nodiscard]] constexpr Board opponent() const noexcept { return mover_ ^ occupied_; }
  [[nodiscard]] constexpr Board occupied() const noexcept { return occupied_; }
  [[nodiscard]] constexpr Board playable() const noexcept {
    return connect4::playable(geometry_, occupied_);
  }
  [[nodiscard]] constexpr Board mover_threats() const noexcept {
    return threats(geometry_, mover_, occupied_);
  }
  [[nodiscard]] constexpr Board opponent_threats() const noexcept {
    return threats(geometry_, opponent(), occupied_);
  }

  /// Row 0 is the bottom. Precondition: `size().contains(cell)`.
  [[nodiscard]] constexpr Disc at(Cell cell) const noexcept {
    assert(size().contains(cell));
    const int bit = bit_of(geometry_, cell);
    if (!occupied_.test(bit)) {
      return Disc::none;
    }
    return mover_.test(bit) ? Disc::mover : Disc::opponent;
  }

  /// Whether the opponent has made a line.
  [[nodiscard]] constexpr bool is_lost() const noexcept {
    return line_starts(geometry_, opponent()).any();
  }
  [[nodiscard]] constexpr bool is_over() const noexcept { return empty_count() == 0 || is_lost(); }

  /// Whether `column` is on the board and has room. It does not ask whether the game is over.
  [[nodiscard]] constexpr bool can_play(Column column) const noexcept {
    return column.index >= 0 && column.index < geometry_.width() && landing(column).any();
  }

  /// The columns with room, from the left; none if the game is over.
  [[nodiscard]] std::vector<Column> legal_moves() const {
    std::vector<Column> moves;
    for (const int bit : is_lost() ? Board{} : playable()) {
      moves.push_back(column_of(geometry_, bit));
    }
    return moves;
  }

  /// Whether `column` completes a line. Precondition, here and below: `can_play(column)`.
  [[nodiscard]] constexpr bool wins_with(Column column) const noexcept {
    assert(can_play(column));
    return (mover_threats() & landing(column)).any();
  }

  constexpr void play(Column column) noexcept {
    assert(can_play(column));
    mover_ ^= occupied_;
    occupied_ |= landing(column);
    ++ply_;
  }

  [[nodiscard]] constexpr BasicPosition after(Column column) const noexcept {
    BasicPosition next = *this;
    next.play(column);
    return next;
  }

  [[nodiscard]] constexpr BasicPosition mirrored() const noexcept {
    return {connect4::mirrored(geometry_, mover_), connect4::mirrored(geometry_, occupied_),
            geometry_};
  }

  /// Differs for any two positions of one size: the mover's discs, and a bit on top of each stack.
  [[nodiscard]] constexpr Board key() const noexcept {
    return mover_ | (occupied_ + geometry_.bottom_row());
  }

  friend constexpr bool operator==(const BasicPosition&, const BasicPosition&) = default;

 private:
  [[nodiscard]] constexpr Board landing(Column column) const noexcept {
    return playable() & cells_of(geometry_, column);
  }

  [[no_unique_address]] G geometry_;
  Board mover_;
  Board occupied_;
  int ply_ = 0;
};

template <int Width, int Height, int Line = 4>
using Position = BasicPosition<FixedGeometry<Width, Height, Line>>;

}  // namespace gridwit::connect4
