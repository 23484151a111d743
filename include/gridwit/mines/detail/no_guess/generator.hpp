// The three ways to a no-guess field: drawing fields until one will do, trying all there are, and
// repairing one. The first two are uniform. Only integers decide anything here, so a seed gives the
// same field on every platform.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridwit/core/random.hpp>
#include <gridwit/mines/detail/no_guess/draft.hpp>
#include <gridwit/mines/detail/no_guess/playthrough.hpp>
#include <gridwit/mines/detail/no_guess/repair.hpp>
#include <gridwit/mines/logic.hpp>
#include <optional>

namespace gridwit::mines::detail {

/// What a field must be like: `logic` solves it and, if that is `needed`, no less will.
struct Demand {
  Logic logic;
  bool needed;
};

/// Each way returns nothing if the meter stops.
class NoGuessGenerator {
 public:
  /// `meter` must outlive it. Precondition: the mines fit around a zero at `first`.
  NoGuessGenerator(const Deal& deal, Cell first, Demand demand, Meter& meter)
      : draft_(deal, first),
        game_(draft_, meter),
        demand_(demand),
        random_(deal.seed),
        meter_(meter) {}

  /// Rejection sampling.
  [[nodiscard]] std::optional<Field> draw(Steps tries) {
    for (; tries > 0 && !meter_.stopped(); --tries) {
      draft_.scatter(random_);
      if (judge() == Verdict::fit) {
        return draft_.field();
      }
    }
    return std::nullopt;
  }

  /// Whether there are at most `limit` ways to lay the mines.
  bool has_at_most(Steps limit) const {
    const int sites = draft_.sites().size(), mines = draft_.blank().total_mines();
    Steps ways = 1;
    for (int laid = 0; laid < (std::min)(mines, sites - mines) && ways <= limit; ++laid) {
      ways = ways * (sites - laid) / (laid + 1);
    }
    return ways <= limit;
  }

  /// Tries every way, and keeps one that is fit by reservoir sampling. If it returns nothing and
  /// the meter has not stopped, there is none.
  [[nodiscard]] std::optional<Field> try_all() {
    PodVector<bool> pattern;
    pattern.assign(draft_.blank().total_mines(), true);
    pattern.resize(draft_.sites().size(), false);
    std::optional<Field> kept;
    int fit = 0;
    do {
      for (int index = 0; index < pattern.size(); ++index) {
        if (const CellId site = draft_.sites()[index]; draft_.has_mine(site) != pattern[index]) {
          draft_.flip(site);
        }
      }
      if (judge() == Verdict::fit && random_.below(++fit) == 0) {
        kept = draft_.field();
      }
    } while (!meter_.stopped() && std::prev_permutation(pattern.begin(), pattern.end()));
    return meter_.stopped() ? std::nullopt : kept;
  }

  struct Repaired {
    std::optional<Field> field;
    /// How far the field that was drawn had been from needing no guess.
    Steps changes;
  };

  [[nodiscard]] Repaired repair() {
    draft_.scatter(random_);
    const Steps changes = Repair(draft_, game_, demand_.logic, random_, meter_).run();
    if (demand_.needed && !meter_.stopped() && judge() == Verdict::too_easy) {
      wander();
    }
    return {meter_.stopped() ? std::nullopt : std::optional(draft_.field()), changes};
  }

 private:
  enum class Verdict : std::uint8_t { fit, too_easy, too_hard };

  Verdict judge() {
    game_.start();
    if (demand_.needed && demand_.logic != Logic::single) {
      // Nobody would call it harder logic to open the rest once every mine is found.
      const Logic lesser = demand_.logic == Logic::full ? Logic::pairs : Logic::single;
      if (game_.go_on(lesser) || game_.board().mines_left() == 0) {
        return game_.go_on(demand_.logic) ? Verdict::too_easy : Verdict::too_hard;
      }
    }
    return game_.go_on(demand_.logic) ? Verdict::fit : Verdict::too_hard;
  }

  /// A random walk among the fields that need no guess, a mine at a time, until one is fit.
  /// Precondition: some site has a mine, and some site has none.
  void wander() {
    while (!meter_.stopped()) {
      const CellId from = draft_.random_site(random_, Kind::mine);
      const CellId to = draft_.random_site(random_, Kind::safe);
      draft_.flip(from);
      draft_.flip(to);
      const Verdict verdict = judge();
      if (verdict == Verdict::fit) {
        return;
      }
      if (verdict == Verdict::too_hard) {
        draft_.flip(from);
        draft_.flip(to);
      }
    }
  }

  Draft draft_;
  Playthrough game_;
  Demand demand_;
  Random random_;
  Meter& meter_;
};

}  // namespace gridwit::mines::detail
