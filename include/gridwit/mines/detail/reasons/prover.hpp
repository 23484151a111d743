// Tells whether some clues prove a cell, and finds a least set of them that does.
//
// It assumes the opposite of what is to be proved, on a board that has none of its numbers, and
// adds clues until no field fits. That board is only a window around the clues, unless the total
// counts.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridwit/mines/detail/frontier/field_counter.hpp>
#include <gridwit/mines/detail/window.hpp>
#include <gridwit/mines/reason.hpp>
#include <span>
#include <vector>

namespace gridwit::mines::detail {

/// Its answers mean nothing once the meter has stopped.
class Prover {
 public:
  using Clues = std::span<const Cell>;

  /// Both must outlive it.
  Prover(const View& view, Meter& meter) : view_(view), meter_(meter) {}

  /// Sets what is to be proved: `claim`, but for its clues. Only those `within_reach` may be used.
  void aim_at(const Reason& claim, Clues within_reach) {
    total_ = claim.total;
    Cell low = claim.cell, high = claim.cell;
    for (const Cell clue : within_reach) {
      low = {(std::min)(low.row, clue.row - 1), (std::min)(low.column, clue.column - 1)};
      high = {(std::max)(high.row, clue.row + 1), (std::max)(high.column, clue.column + 1)};
    }
    window_ =
        total_ ? Window({}, {max_side, max_side}, view_.size()) : Window(low, high, view_.size());
    assumed_ = window_.without_clues(view_, total_ ? view_.mines() : std::nullopt);
    spend(meter_, Steps{steps_for_a_cell} * assumed_.id_count());
    assumed_.settle(id_of(claim.cell), claim.mine ? Kind::safe : Kind::mine);
  }

  [[nodiscard]] bool is_proved_by(Clues clues) {
    Board board = with(assumed_, clues);
    return is_impossible(board);
  }

  /// Some of `clues` that prove the claim with none to spare; the earlier ones are preferred.
  /// Precondition: all of them together prove it.
  [[nodiscard]] std::vector<Cell> least_of(Clues clues) {
    std::vector<Cell> kept;
    Board board = assumed_;
    if (!is_impossible(board)) {
      keep_needed(board, clues, kept);
    }
    std::sort(kept.begin(), kept.end());
    return kept;
  }

 private:
  static constexpr int steps_for_a_cell = 10;

  CellId id_of(Cell cell) const { return assumed_.id_of(window_.inside(cell)); }

  Board with(Board board, Clues clues) const {
    for (const Cell clue : clues) {
      board.take_in(id_of(clue), view_[clue]);
    }
    return board;
  }

  bool is_impossible(Board& board) {
    board.apply_single_clues();
    const int mines = board.mines_left();
    if (board.conflict != no_cell || (total_ && (mines < 0 || mines > board.unknowns())) ||
        !spend(meter_, board.id_count())) {
      return true;
    }
    if (!counter_.frontier().update(board, meter_)) {
      if (board.conflict == no_cell) {
        meter_.stop();
      }
      return true;
    }
    return total_ && counter_.count(board, meter_) == BigFloat();
  }

  /// Junker's QuickXplain. Some field fits `board`, and none once it has all of `clues`. It finds
  /// which of the later half are needed beside all of the earlier, and then the other way round.
  void keep_needed(const Board& board, Clues clues, std::vector<Cell>& kept) {
    if (clues.size() <= 1 || meter_.stopped()) {
      kept.insert(kept.end(), clues.begin(), clues.end());
      return;
    }
    const Clues earlier = clues.first(clues.size() / 2);
    Board next = with(board, earlier);
    if (is_impossible(next)) {
      keep_needed(board, earlier, kept);
      return;
    }
    const std::size_t before = kept.size();
    keep_needed(next, clues.subspan(earlier.size()), kept);
    next = with(board, Clues(kept).subspan(before));
    if (!is_impossible(next)) {
      keep_needed(next, earlier, kept);
    }
  }

  const View& view_;
  Meter& meter_;
  FieldCounter counter_;
  Window window_;
  /// The window's board, with the opposite of the claim.
  Board assumed_;
  bool total_ = false;
};

}  // namespace gridwit::mines::detail
