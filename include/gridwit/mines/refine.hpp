// Spends more time on a position that is too tangled to count.
//
// A clue's pull on a cell fades quickly with distance. So the board is cut into patches, and each
// is counted exactly within a window around it, whose margin grows from round to round:
//
//     . . . . . . . .
//     . m m m m m m .      p: the patch, whose chances are kept
//     . m m p p m m .      m: its margin
//     . m m m m m m .
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <gridwit/mines/detail/window.hpp>
#include <gridwit/mines/probabilities.hpp>
#include <utility>
#include <vector>

namespace gridwit::mines {

namespace detail {

class Refiner {
 public:
  /// Both must outlive it. Precondition: there is a total or a density.
  Refiner(const View& view, Grid<double>& chances, const OddsOptions& options)
      : view_(view),
        chances_(chances),
        limits_(options.limits),
        budget_(without_work(options.limits)),
        all_(meter_for(budget_,
                       limits_.time && !limits_.work ? Limits{.work = UINT64_MAX} : limits_)) {
    Board board(view);
    board.apply_rules();
    raise_if(board.conflict != no_cell ? no_field_fits(board) : MaybeError());
    if (board.unknowns() > 0) {
      const double odds = BeliefPropagation(board, options.density, all_).prior_odds();
      density_ = odds / (1 + odds);
    }
  }

  void run() {
    std::vector<Cell> corners;
    for (const Cell cell : Cells(view_.size())) {
      if (cell.row % patch_side == 0 && cell.column % patch_side == 0) {
        corners.push_back(cell);
      }
    }
    for (int margin = first_margin; !corners.empty(); margin += 1 + margin / 8) {
      std::erase_if(corners, [&](Cell corner) { return !improve(corner, margin); });
    }
  }

 private:
  static constexpr int patch_side = 6, first_margin = 5;
  /// A patch is left alone once its margin is this wide and no chance has moved by more.
  static constexpr int wide_margin = 8;
  static constexpr double settled = 1e-4;

  /// Says whether a wider margin is worth a try.
  bool improve(Cell corner, int margin) {
    const auto around = [&](int by) {
      const int reach = patch_side - 1 + by;
      return Window({corner.row - by, corner.column - by},
                    {corner.row + reach, corner.column + reach}, view_.size());
    };
    const Window patch = around(0), window = around(margin);
    if (!spend(all_, Steps{50} * window.size().area())) {
      return false;
    }
    Board board = window.with_clues(view_);
    if (!count(board, window)) {
      return false;
    }
    double moved = 0;
    for (const Cell cell : Cells(patch.size())) {
      double& chance = chances_[patch.outside(cell)];
      const CellId id = board.id_of(window.inside(patch.outside(cell)));
      if (chance > 0 && chance < 1) {
        const double now =
            board[id].kind == Kind::unknown ? counter_.chance(id) : board[id].kind == Kind::mine;
        moved = (std::max)(moved, std::abs(now - std::exchange(chance, now)));
      }
    }
    return window.size() != view_.size() && (margin < wide_margin || moved > settled);
  }

  /// Returns false unless the count is exact. Each has the whole bound on memory to itself.
  bool count(Board& board, const Window& window) {
    board.apply_rules();
    Meter meter = meter_for(budget_, limits_);
    const Count count = counter_.run(board, meter, density_);
    if (count == Count::impossible) {
      gridwit::detail::raise(conflict_at(window.outside(board.cell_of(board.conflict))));
    }
    all_.spend(meter.spent());
    return count == Count::exact;
  }

  const View& view_;
  Grid<double>& chances_;
  Limits limits_;
  Budget budget_;
  /// The work of all the windows.
  Meter all_;
  FieldCounter counter_;
  double density_ = 0.5;
};

}  // namespace detail

/// Improves an `estimate` that `probabilities` gave for the same view and density, and proves more
/// of its certain cells. It ends at a limit, when the chances have settled, or when no larger part
/// of the board can be counted. The result is still not `exact`; one that was is returned as it is.
/// Throws an `InputError` if it meets a contradiction.
[[nodiscard]] inline Odds refine(const View& view, Odds estimate, const OddsOptions& options = {}) {
  if (estimate.exact) {
    return estimate;
  }
  if (estimate.chances.size() != view.size()) {
    gridwit::detail::refuse("the odds are for ", estimate.chances.size(), ", not ", view.size());
  }
  detail::raise_if(options.density || view.mines() ? detail::density_error(options.density)
                                                   : detail::no_total());
  Odds refined{.chances = std::move(estimate.chances), .exact = false};
  detail::Refiner(view, refined.chances, options).run();
  detail::list_certain_cells(view, refined);
  return refined;
}

}  // namespace gridwit::mines
