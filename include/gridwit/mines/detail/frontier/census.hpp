// The chance of a mine on every unknown cell of a board: exact if the budget allows.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <gridwit/core/error.hpp>
#include <gridwit/mines/detail/frontier/board.hpp>
#include <gridwit/mines/detail/frontier/budget.hpp>
#include <gridwit/mines/detail/frontier/estimate.hpp>
#include <gridwit/mines/detail/frontier/frontier.hpp>
#include <gridwit/mines/detail/frontier/scaled.hpp>
#include <gridwit/mines/detail/frontier/weigher.hpp>
#include <optional>
#include <string>
#include <vector>

namespace gridwit::mines::detail {

class Census {
 public:
  /// Works out `chance`, and says whether it is exact. A `density` is used in place of the total.
  /// Precondition: `board.apply_rules()` has been called, and there is a total or a density.
  /// Throws an `InputError` if it finds that no field fits.
  bool take(const Board& board, Budget& budget, std::optional<double> density = {}) {
    chances_.resize(board.spots());
    if (!density && (board.mines_left() < 0 || board.mines_left() > board.unknown_count())) {
      throw_wrong_total(board);
    }
    if (frontier_.update(board, budget)) {
      if (density) {
        share_out_by_odds(board, *density / (1 - *density));
        return true;
      }
      if (fields_ = count(board, 0, budget); fields_ != Scaled{}) {
        fill(board, share_out());
        return true;
      }
      if (!budget.exhausted()) {
        throw_wrong_total(board);
      }
    }
    estimate(board, budget, density);
    return false;
  }

  /// Precondition: the cell was unknown at the last `take`. It is 0 or 1 only if that is certain.
  [[nodiscard]] double chance(Spot spot) const noexcept { return chances_[spot]; }

  [[nodiscard]] double interior_chance() const noexcept { return interior_chance_; }

  /// The fields that fit, after an exact `take` with a total.
  [[nodiscard]] Scaled fields() const noexcept { return fields_; }

  [[nodiscard]] Frontier& frontier() noexcept { return frontier_; }

  /// The fields with `answer` mines around the question, after an update of the frontier.
  /// Zero too if the budget runs out.
  Scaled count(const Board& board, std::size_t answer, Budget& budget) {
    if (!frontier_.components().empty() && !frontier_.components()[0]->roots[answer]) {
      return {};
    }
    fits_double_ = board.unknown_count() <= max_cells_for_double;
    return fits_double_ ? Scaled(plain_.count(frontier_, board.mines_left(), answer, budget))
                        : scaled_.count(frontier_, board.mines_left(), answer, budget);
  }

  /// As `Weigher::share_out` and `Weigher::draw`, after a `count`.
  double share_out() { return fits_double_ ? plain_.share_out() : scaled_.share_out(); }

  template <std::invocable<const Group&, std::uint32_t> Lay>
  int draw(Random& random, Lay lay) {
    return fits_double_ ? plain_.draw(random, lay) : scaled_.draw(random, lay);
  }

  /// As `Weigher::share_out_alone`.
  Scaled share_out_alone(Component& component, std::size_t answer, double odds) {
    return scaled_.share_out_alone(component, answer, odds);
  }

 private:
  /// There are at most 2^1000 fields then, which leaves room to multiply by a count of cells.
  static constexpr int max_cells_for_double = 1000;

  [[noreturn]] static void throw_wrong_total(const Board& board) {
    throw InputError("no field with a total of " + std::to_string(board.total_mines().value_or(0)) +
                     (board.total_mines() == 1 ? " mine" : " mines") + " fits the clues: " +
                     std::to_string(board.known_mines()) + " mines are certain, and " +
                     std::to_string(board.unknown_count()) + " more cells are in doubt");
  }

  void fill(const Board& board, double interior_chance) {
    interior_chance_ = interior_chance;
    chances_.assign(board.spots(), interior_chance);
    for (const Component* component : frontier_.components()) {
      fill(*component);
    }
  }

  void fill(const Component& component) noexcept {
    for (const Group& group : component.groups) {
      for (const Spot cell : group.cells) {
        chances_[cell] = group.chance;
      }
    }
  }

  void share_out_by_odds(const Board& board, double odds) {
    for (Component* component : frontier_.components()) {
      share_out_alone(*component, 0, odds);
    }
    fill(board, odds / (1 + odds));
  }

  void estimate(const Board& board, Budget& budget, std::optional<double> density) {
    if (board.unknown_count() == 0) {
      return;
    }
    const Beliefs beliefs(board, density, budget);
    for (Spot spot = 0; spot < board.spots(); ++spot) {
      chances_[spot] = beliefs.chance(spot);
    }
    // What was counted is better than any belief, and its certain cells hold for every total.
    for (Component* component : frontier_.components()) {
      if (component->counted && budget.has_time_for(component->circuit.multiplications())) {
        share_out_alone(*component, 0, beliefs.prior_odds());
        fill(*component);
      }
    }
  }

  Frontier frontier_;
  Weigher<double> plain_;
  Weigher<Scaled> scaled_;
  bool fits_double_ = true;
  Scaled fields_;
  double interior_chance_ = 0;
  std::vector<double> chances_;
};

}  // namespace gridwit::mines::detail
