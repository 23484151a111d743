// Ranks guesses. Forced guesses and small endgames are played exactly. Otherwise a shortlist is
// weighed one move ahead, and then the likely lines of the closest rivals are followed further.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridwit/mines/detail/frontier/census.hpp>
#include <gridwit/mines/detail/guess/appraiser.hpp>
#include <gridwit/mines/detail/guess/deduce.hpp>
#include <gridwit/mines/detail/guess/endgame.hpp>
#include <gridwit/mines/detail/guess/forced.hpp>
#include <gridwit/mines/detail/guess/region.hpp>
#include <gridwit/mines/detail/guess/shortlist.hpp>
#include <gridwit/mines/detail/guess/thoroughness.hpp>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

namespace gridwit::mines::detail {

class Lookahead {
 public:
  /// `network` must outlive it.
  Lookahead(const Network& network, const Thoroughness& thoroughness)
      : how_(thoroughness), appraiser_(network) {}

  [[nodiscard]] Census& census() noexcept { return census_; }

  /// The guesses that were weighed, the best first; at least one, even with no budget.
  /// Precondition: `deduce` has just said, with `census()`, that this board needs a guess.
  std::vector<Guess> rank(const Board& board, int lives, Budget& budget) {
    lives_ = lives;
    budget_ = &budget;
    std::vector<Guess> guesses = weigh_guesses(board, how_.width, how_.endgame_fields);
    if (Appraiser::is_familiar(board)) {
      hold_heats(board, guesses);
    }
    return guesses;
  }

 private:
  static void insert_in_order(std::vector<Guess>& guesses, Guess guess) {
    const auto is_worse = [&](const Guess& other) { return other.value < guess.value; };
    guesses.insert(std::find_if(guesses.begin(), guesses.end(), is_worse), std::move(guess));
  }

  std::vector<Guess> weigh_guesses(const Board& board, std::size_t width, double endgame_fields) {
    appraiser_.survey(board, census_);
    std::vector<Spot> forced;
    if (lives_ == 0) {
      forced = forced_.find(board, census_.frontier(), appraiser_.outlook().traps(), *budget_);
    }
    const double max_fields = forced.empty() ? endgame_fields : how_.inner_endgame_fields;
    if (static_cast<double>(census_.fields()) < max_fields + 0.5) {
      if (const auto solution = solve_endgame(board)) {
        return {{solution->cell, census_.chance(solution->cell), solution->win_chance, true}};
      }
    }
    forced.empty() ? shortlist_.fill(board, appraiser_.outlook()) : shortlist_.fill(forced);
    return weigh_shortlist(board, width);
  }

  std::optional<Endgame::Solution> solve_endgame(const Board& board) {
    if (!region_.list(board, census_.frontier().components(), appraiser_.outlook().interior(),
                      board.mines_left(), *budget_)) {
      return std::nullopt;
    }
    return endgame_.solve(region_, lives_, how_.endgame_steps, *budget_);
  }

  /// Weighs the first few living cells. A dead cell, which can show just one number, is kept only
  /// if none lives: assuming that it is safe tells as much as opening it.
  std::vector<Guess> weigh_shortlist(const Board& board, std::size_t width) {
    std::vector<Guess> living;
    std::optional<Guess> dead;
    while (const auto cell = shortlist_.next()) {
      Guess guess = appraiser_.weigh(board, *cell, lives_, census_, *budget_);
      if (guess.replies.size() > 1 && !budget_->exhausted()) {
        insert_in_order(living, std::move(guess));
      } else if (!dead) {
        dead = std::move(guess);
      }
      if (living.size() == width || budget_->exhausted()) {
        break;
      }
    }
    if (living.empty()) {
      living.push_back(std::move(*dead));
    }
    return living;
  }

  /// Looks ever deeper into ever fewer guesses, for as long as they stay close.
  void hold_heats(const Board& board, std::vector<Guess>& guesses) {
    std::size_t entrants = guesses.size();
    for (const Heat& heat : how_.heats) {
      entrants = std::min(entrants, heat.entrants);
      while (entrants > 1 && guesses[entrants - 1].value < heat.least_share * guesses[0].value) {
        --entrants;
      }
      std::vector<Guess> results;
      while (entrants > 1 && results.size() < entrants) {
        Guess guess = guesses[results.size()];
        deepen(board, guess, 1 / heat.least_reach);
        insert_in_order(results, std::move(guess));
      }
      if (budget_->exhausted()) {
        return;
      }
      std::move(results.begin(), results.end(), guesses.begin());
    }
  }

  /// Replaces the value of each likely reply with that of the best move after it. `interest` is
  /// shared among the replies by their chances, and a line is followed while it has one or more.
  void deepen(const Board& board, Guess& guess, double interest) {
    interest *= guess.risk > 0 ? how_.guess_ply_cut : how_.safe_ply_cut;
    for (Reply& reply : guess.replies) {
      if (!reply.open_ended || interest * reply.chance < 1 || budget_->exhausted()) {
        continue;
      }
      if (!reply.sequel) {
        reply.sequel = std::make_shared<Sequel>(Sequel{board, {}});
        reply.sequel->board.show(guess.cell, reply.tile);
        reply.sequel->guess = best_move(reply.sequel->board);
      }
      auto& [next_board, next_guess] = *reply.sequel;
      deepen(next_board, next_guess, interest * reply.chance);
      guess.value += reply.chance * (next_guess.value - reply.value);
      reply.value = next_guess.value;
    }
  }

  /// The result means nothing if the budget runs out.
  Guess best_move(Board& board) {
    do {
      switch (deduce(board, census_, *budget_)) {
        case Situation::finished: return {.value = 1};
        case Situation::too_tangled: budget_->give_up(); return {};
        case Situation::must_guess:
          return std::move(weigh_guesses(board, how_.inner_width, how_.inner_endgame_fields)[0]);
        case Situation::has_safe_cell: board.apply_rules();
      }
    } while (board.open_foregone_cells());
    if (!census_.take(board, *budget_)) {
      budget_->give_up();
      return {};
    }
    appraiser_.survey(board, census_);
    const auto promise = [&](Spot safe) {
      return appraiser_.outlook().surroundings(board, safe).promise();
    };
    const Spot cell = *std::max_element(board.safe_cells().begin(), board.safe_cells().end(),
                                        [&](Spot a, Spot b) { return promise(a) < promise(b); });
    return appraiser_.weigh(board, cell, lives_, census_, *budget_);
  }

  Thoroughness how_;
  Census census_;
  Appraiser appraiser_;
  Shortlist shortlist_;
  ForcedGuesses forced_;
  Region region_;
  Endgame endgame_;
  int lives_ = 0;
  Budget* budget_ = nullptr;
};

}  // namespace gridwit::mines::detail
