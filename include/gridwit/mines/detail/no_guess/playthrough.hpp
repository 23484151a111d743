// Plays a draft by logic alone. The board learns only the numbers of the cells that it has proved
// safe, so a playthrough that ends with all of them open is a proof that no guess is needed.
#pragma once

#include <gridwit/mines/detail/guess/deduce.hpp>
#include <gridwit/mines/detail/no_guess/draft.hpp>
#include <gridwit/mines/detail/work.hpp>
#include <gridwit/mines/logic.hpp>

namespace gridwit::mines::detail {

/// The cells of two clues, at most.
using Flips = InplaceVector<CellId, 16>;

class Playthrough {
 public:
  /// Both must outlive it.
  Playthrough(Draft& draft, Meter& meter) : draft_(draft), meter_(meter) {}

  const Board& board() const { return board_; }

  /// Open cells, among which are all those that still have an unknown neighbour. A caller may take
  /// out the others.
  PodVector<CellId>& opened() { return opened_; }

  bool is_won() const { return open_count_ + draft_.mines() == board_.size().area(); }

  void start() {
    board_ = draft_.blank();
    board_.settle(draft_.first(), Kind::safe);
    opened_.clear();
    open_count_ = 0;
    spend(meter_, steps_to_start + board_.id_count());
  }

  /// Goes on for as long as `logic` finds a safe cell, and says whether that has won.
  bool go_on(Logic logic) {
    const int before = open_count_;
    do {
      while (board_.has_safe_cell()) {
        open(board_.safe_cells().back());
      }
    } while (!is_won() && find_safe_cell(logic));
    spend(meter_, Steps{steps_to_open} * (open_count_ - before));
    return is_won();
  }

  /// Flips some unknown cells of the draft, and corrects the clues around them.
  void flip(const Flips& cells) {
    for (const CellId cell : cells) {
      const int change = draft_.flip(cell);
      for (const CellId clue : board_.open_around(cell)) {
        board_.change_number(clue, change);
      }
    }
    for (const CellId cell : cells) {
      for (const CellId clue : board_.open_around(cell)) {
        board_.enqueue(clue);
      }
    }
  }

 private:
  static constexpr int steps_to_start = 500, steps_to_open = 60, steps_to_scan = 10;

  void open(CellId cell) {
    board_.show(cell, clue(draft_.number(cell)));
    opened_.push_back(cell);
    ++open_count_;
  }

  bool find_safe_cell(Logic logic) {
    board_.apply_single_clues();
    if (!board_.has_safe_cell() && logic >= Logic::pairs) {
      board_.apply_rules();
    }
    if (!board_.has_safe_cell() && logic == Logic::full && !meter_.stopped()) {
      // Each count has the default bound on its memory, however long the whole search may go on.
      Meter counting = meter_for(meter_.budget(), {});
      deduce(board_, counter_, counting);
      meter_.spend(counting.spent());
      spend(meter_, Steps{steps_to_scan} * board_.id_count());
    }
    return board_.has_safe_cell();
  }

  Draft& draft_;
  Meter& meter_;
  Board board_;
  FieldCounter counter_;
  PodVector<CellId> opened_;
  int open_count_ = 0;
};

}  // namespace gridwit::mines::detail
