// Chooses the clues with which to prove a cell: one or two by the board's rules, and otherwise ever
// more of the nearest, which the prover then thins out.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <gridwit/mines/detail/board.hpp>
#include <gridwit/mines/detail/reasons/prover.hpp>
#include <gridwit/mines/reason.hpp>
#include <map>
#include <utility>
#include <vector>

namespace gridwit::mines::detail {

/// Each call takes a claim that is true, and fills in its clues if it returns true.
class ReasonFinder {
 public:
  /// Both must outlive it.
  ReasonFinder(const View& view, Meter& meter) : board_(view), prover_(view, meter), meter_(meter) {
    listed_.resize(board_.id_count());
  }

  /// It succeeds if there is a proof of one clue or two, and then with the fewest.
  bool by_rule(Reason& claim) const {
    const CellId cell = board_.id_of(claim.cell);
    for (const CellId clue : board_.open_around(cell)) {
      if (board_[clue].need == (claim.mine ? board_[clue].unknowns : 0)) {
        claim.clues = {board_.cell_of(clue)};
        return true;
      }
    }
    for (const CellId beside : board_.open_around(cell)) {
      for (const CellId beyond : partners_of(beside)) {
        if (!touch(beyond, cell) &&
            (claim.mine ? exceeds(beside, beyond) : exceeds(beyond, beside))) {
          claim.clues = {board_.cell_of((std::min)(beside, beyond)),
                         board_.cell_of((std::max)(beside, beyond))};
          return true;
        }
      }
    }
    return false;
  }

  /// It succeeds unless the meter stops.
  bool by_search(Reason& claim) {
    // Cells that touch the same clues can change places in any proof.
    std::vector<CellId> around;
    for (const CellId clue : board_.open_around(board_.id_of(claim.cell))) {
      around.push_back(clue);
    }
    const auto [known, is_new] = found_.try_emplace(around);
    if (is_new && !meter_.stopped()) {
      gather_enough(claim);
      known->second = prover_.least_of(nearest_);
    }
    claim.clues = known->second;
    return !meter_.stopped();
  }

  /// It succeeds if there is a proof of three clues. Precondition: there is none of fewer.
  bool by_three(Reason& claim) {
    start_list(claim.cell);
    extend_list(clues_within_two_steps);
    prover_.aim_at(claim, nearest_);
    for (const CellId first : board_.open_around(board_.id_of(claim.cell))) {
      for (const CellId second : partners_of(first)) {
        for (const CellId link : {first, second}) {
          for (const CellId third : partners_of(link)) {
            std::array clues{board_.cell_of(first), board_.cell_of(second), board_.cell_of(third)};
            if (third != first && third != second && prover_.is_proved_by(clues)) {
              std::sort(clues.begin(), clues.end());
              claim.clues =
                  meter_.stopped() ? claim.clues : std::vector(clues.begin(), clues.end());
              return !meter_.stopped();
            }
          }
        }
      }
    }
    return false;
  }

 private:
  /// A cell's own clues, their partners, and those clues' partners lie within 11x11.
  static constexpr std::size_t clues_within_two_steps = 120;

  bool touch(CellId one, CellId other) const {
    return std::find(board_.steps().begin(), board_.steps().end(), other - one) !=
           board_.steps().end();
  }

  /// The other clues that share an unknown cell with this one.
  InplaceVector<CellId, 24> partners_of(CellId clue) const {
    InplaceVector<CellId, 24> partners;
    for (const CellId cell : board_.unknown_around(clue)) {
      for (const CellId other : board_.open_around(cell)) {
        if (other != clue && find_index(partners, other) < 0) {
          partners.push_back(other);
        }
      }
    }
    return partners;
  }

  /// The pair rule: whether `clue` needs as many more mines than `other` as it has cells of its
  /// own.
  bool exceeds(CellId clue, CellId other) const {
    int own_cells = 0;
    for (const CellId cell : board_.unknown_around(clue)) {
      own_cells += touch(cell, other) ? 0 : 1;
    }
    return board_[clue].need - board_[other].need == own_cells;
  }

  /// Leaves in `nearest_` some clues that prove the claim, and the prover aimed at it.
  void gather_enough(const Reason& claim) {
    start_list(claim.cell);
    if (claim.total) {
      extend_list(SIZE_MAX);
      for (CellId id = 0; id < board_.id_count(); ++id) {
        if (board_[id].is_clue()) {
          list(id);
          extend_list(SIZE_MAX);
        }
      }
      prover_.aim_at(claim, {});
      return;
    }
    for (std::size_t count = 8;; count *= 2) {
      const bool has_more = extend_list(count);
      prover_.aim_at(claim, nearest_);
      if (!has_more || prover_.is_proved_by(nearest_)) {
        return;
      }
    }
  }

  // `nearest_` lists clues breadth first, from those of one cell.

  void start_list(Cell cell) {
    for (const Cell clue : nearest_) {
      listed_[board_.id_of(clue)] = false;
    }
    nearest_.clear();
    expanded_ = 0;
    for (const CellId clue : board_.open_around(board_.id_of(cell))) {
      list(clue);
    }
  }

  void list(CellId clue) {
    if (!std::exchange(listed_[clue], true)) {
      nearest_.push_back(board_.cell_of(clue));
    }
  }

  /// Goes on to at least `count` clues. Returns false if the component has no more.
  bool extend_list(std::size_t count) {
    for (; expanded_ < nearest_.size() && nearest_.size() < count; ++expanded_) {
      for (const CellId partner : partners_of(board_.id_of(nearest_[expanded_]))) {
        list(partner);
      }
    }
    return expanded_ < nearest_.size();
  }

  /// The view as it stands, with no rule applied.
  Board board_;
  Prover prover_;
  Meter& meter_;
  std::vector<Cell> nearest_;
  std::size_t expanded_ = 0;
  /// By cell.
  PodVector<bool> listed_;
  /// The clues of each search so far, by the clues that its cell touches.
  std::map<std::vector<CellId>, std::vector<Cell>> found_;
};

}  // namespace gridwit::mines::detail
