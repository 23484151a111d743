// Ranks guesses. A guess is worth the sum, over the numbers that it could show, of the exact
// chance of that number times the chance of winning from there. That last chance comes from the
// value network, from looking further, or from the endgame search.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <gridwit/mines/frontier/census.hpp>
#include <gridwit/mines/guess/endgame.hpp>
#include <gridwit/mines/guess/features.hpp>
#include <gridwit/mines/guess/forced.hpp>
#include <gridwit/mines/guess/network.hpp>
#include <gridwit/mines/guess/region.hpp>
#include <gridwit/mines/guess/shortlist.hpp>
#include <optional>
#include <vector>

namespace gridwit::mines::detail {

/// How hard to think.
struct Thoroughness {
  /// Cells whose replies are worked out, at the top and further down.
  std::size_t width = 6;
  std::size_t inner_width = 4;
  /// Of those, how many are looked into further, and how near the best they must be.
  std::size_t finalists = 1;
  double margin = 0.02;
  /// A reply is looked into if the chance of reaching it, cut at each ply, is above this.
  double least_reach = 1;
  double safe_ply_cut = 0.5;
  double guess_ply_cut = 0.3;
  /// The endgame search is tried with this many fields, and given this many steps.
  double endgame_fields = 100;
  double inner_endgame_fields = 100;
  std::uint64_t endgame_steps = 200'000;
};

struct Reply {
  Tile tile = Tile::hidden;
  double chance = 0;
  /// The chance of winning after it.
  double value = 0;
};

struct Guess {
  Spot cell = 0;
  double risk = 0;
  /// The chance of winning.
  double value = 0;
  /// Whether that chance is exact and no cell has a better one.
  bool solved = false;
  std::vector<Reply> replies{};
};

enum class Situation : std::uint8_t { has_safe_cell, must_guess, too_tangled, finished };

/// The chance of at most `lives` hits, if the hits are a Poisson process with `flawless` the chance
/// of none.
[[nodiscard]] inline double with_lives(double flawless, int lives) noexcept {
  double term = flawless;
  double sum = lives < 0 ? 0 : flawless;
  for (int hits = 1; hits <= std::min(lives, 8) && flawless > 0; ++hits) {
    term *= -std::log(flawless) / hits;
    sum += term;
  }
  return sum;
}

class Lookahead {
 public:
  Lookahead(const Network& network, const Thoroughness& thoroughness)
      : network_(&network), how_(thoroughness) {}

  [[nodiscard]] Census& census() noexcept { return census_; }

  /// Settles cells, by the cheapest means first, until one is safe or nothing more follows.
  /// Throws an `InputError` if no field fits.
  Situation deduce(Board& board, Budget& budget) {
    board.apply_single_clues();
    if (board.safe_cells().empty()) {
      board.apply_rules();
    }
    bool exact = true;
    for (bool changed = true; changed && board.safe_cells().empty();) {
      exact = census_.take(board, budget);
      changed = mark_certain_cells(board);
    }
    if (!board.safe_cells().empty()) {
      return Situation::has_safe_cell;
    }
    if (board.unknown_count() == 0) {
      return Situation::finished;
    }
    return exact ? Situation::must_guess : Situation::too_tangled;
  }

  /// The guesses that were weighed, the best first; at least one.
  /// Precondition: the last call was a `deduce` on this board that said `must_guess`.
  std::vector<Guess> rank(const Board& board, int lives, Budget& budget) {
    in_trained_range_ = board.unknown_count() <= max_trained_cells &&
                        board.total_mines() <= board.size().area() * max_trained_density;
    return rank(board, {lives, 1}, budget);
  }

  /// Calls `visit(tile, chance, features)` for each number that `cell` can show, unless the budget
  /// runs out. The features are null if one field is left. Precondition: `survey` has been called.
  template <std::invocable<Tile, double, const Features*> Visit>
  void for_each_reply(const Board& board, Spot cell, Budget& budget, Visit visit) {
    Board& asked = probe_ ? (*probe_ = board) : probe_.emplace(board);
    asked.open_blind(cell);
    Frontier& frontier = census_.frontier();
    if (!budget.spend(8 * std::uint64_t{board.spots()}) || !frontier.update(asked, budget, cell)) {
      return;
    }
    for (std::uint8_t answer = 0; answer <= asked[cell].unknown_count; ++answer) {
      const Scaled fields = census_.count(asked, answer, budget);
      if (fields == Scaled{}) {
        continue;
      }
      const Tile tile = clue(answer - asked[cell].need);
      const auto chance = static_cast<double>(fields / fields_);
      if (static_cast<double>(fields) < 1.5) {
        visit(tile, chance, nullptr);
      } else {
        outlook_.take_chances(frontier, census_.share_out(), cell);
        const Features features = outlook_.describe(asked, frontier, fields.log());
        visit(tile, chance, &features);
      }
    }
  }

  /// Precondition: the last thing counted was an exact census of this board.
  void survey(const Board& board) {
    fields_ = census_.fields();
    outlook_.survey(board);
    outlook_.take_chances(census_.frontier(), census_.interior_chance());
  }

 private:
  static constexpr int max_trained_cells = 480;
  static constexpr double max_trained_density = 0.235;

  /// Where the search stands.
  struct Line {
    int lives = 0;
    double reach = 1;

    [[nodiscard]] bool is_root() const noexcept { return reach == 1; }
  };

  bool mark_certain_cells(Board& board) {
    const int before = board.unknown_count();
    for (Spot spot = 0; spot < board.spots(); ++spot) {
      if (board[spot].kind == Kind::unknown && census_.chance(spot) == 0) {
        board.mark_safe(spot);
      } else if (board[spot].kind == Kind::unknown && census_.chance(spot) == 1) {
        board.mark_mine(spot);
      }
    }
    board.apply_rules();
    return board.unknown_count() != before;
  }

  std::vector<Guess> rank(const Board& board, Line line, Budget& budget) {
    survey(board);
    std::vector<Spot> cells;
    if (line.lives == 0) {
      cells = forced_.find(board, census_.frontier(), outlook_.traps(), budget);
    }
    const bool forced = !cells.empty();
    if (const auto solution = solve_endgame(board, line, forced, budget)) {
      return {{solution->cell, census_.chance(solution->cell), solution->win_chance, true}};
    }
    if (!forced) {
      cells = shortlist(board, census_, outlook_);
    }
    std::vector<Guess> guesses = weigh(board, cells, line, budget);
    const double good_enough = guesses[0].value * (1 - how_.margin);
    std::size_t finalists = 0;
    while (finalists < std::min(guesses.size(), line.is_root() ? how_.finalists : 1) &&
           guesses[finalists].value >= good_enough) {
      ++finalists;
    }
    if (finalists > 1 || !line.is_root()) {
      std::vector<Guess> deeper(guesses.begin(), guesses.begin() + std::ptrdiff_t(finalists));
      for (Guess& guess : deeper) {
        deepen(board, guess, {line.lives, line.reach * how_.guess_ply_cut}, budget);
      }
      if (!budget.exhausted()) {
        std::ranges::stable_sort(deeper, std::greater{}, &Guess::value);
        std::ranges::move(deeper, guesses.begin());
      }
    }
    return guesses;
  }

  std::optional<Endgame::Solution> solve_endgame(const Board& board, Line line, bool forced,
                                                 Budget& budget) {
    const double max_fields =
        line.is_root() && !forced ? how_.endgame_fields : how_.inner_endgame_fields;
    if (static_cast<double>(fields_) > max_fields + 0.5 ||
        !region_.list(board, census_.frontier().components(), outlook_.interior(),
                      board.mines_left(), budget)) {
      return std::nullopt;
    }
    return endgame_.solve(region_, line.lives, how_.endgame_steps, budget);
  }

  /// One ply for the first few living `cells`. A dead cell, which can show just one number, is
  /// kept only if none lives: assuming that it is safe tells as much as opening it.
  std::vector<Guess> weigh(const Board& board, const std::vector<Spot>& cells, Line line,
                           Budget& budget) {
    const std::size_t width = line.is_root() ? how_.width : how_.inner_width;
    std::vector<Guess> living;
    std::optional<Guess> dead;
    for (const Spot cell : cells) {
      Guess guess = weigh(board, cell, line.lives, budget);
      if (guess.replies.size() > 1 && !budget.exhausted()) {
        living.push_back(std::move(guess));
      } else if (!dead) {
        dead = std::move(guess);
      }
      if (living.size() == width || budget.exhausted()) {
        break;
      }
    }
    if (living.empty()) {
      living.push_back(std::move(*dead));
    }
    std::ranges::stable_sort(living, std::greater{}, &Guess::value);
    return living;
  }

  Guess weigh(const Board& board, Spot cell, int lives, Budget& budget) {
    Guess guess{cell, board[cell].kind == Kind::safe ? 0 : census_.chance(cell)};
    guess.replies.reserve(board[cell].unknown_count + 1U);
    double flawless = 0;
    for_each_reply(board, cell, budget, [&](Tile tile, double chance, const Features* features) {
      const double value = features == nullptr ? 1 : appraise(*features);
      guess.replies.push_back({tile, chance, with_lives(value, lives)});
      guess.value += chance * guess.replies.back().value;
      flawless += chance * value;
    });
    // A hit is taken to leave a position as good as the average reply, and a life less.
    guess.value += guess.risk * with_lives(flawless / (1 - guess.risk), lives - 1);
    return guess;
  }

  [[nodiscard]] double appraise(const Features& features) const noexcept {
    return in_trained_range_ ? network_->win_chance(features) : rule_of_thumb(features);
  }

  /// Replaces the value of each likely reply with that of the best move after it.
  void deepen(const Board& board, Guess& guess, Line line, Budget& budget) {
    for (Reply& reply : guess.replies) {
      const double reach = line.reach * reply.chance;
      if (reach < how_.least_reach || reply.value == 1 || !in_trained_range_) {
        continue;
      }
      Board next = board;
      next.show(guess.cell, reply.tile);
      const double value = value_of(next, {line.lives, reach}, budget).value_or(reply.value);
      guess.value += reply.chance * (value - std::exchange(reply.value, value));
    }
  }

  /// Nothing if the budget runs out.
  std::optional<double> value_of(Board& board, Line line, Budget& budget) {
    if (budget.exhausted()) {
      return std::nullopt;
    }
    for (;;) {
      switch (deduce(board, budget)) {
        case Situation::finished: return 1;
        case Situation::too_tangled: return std::nullopt;
        case Situation::must_guess: return rank(board, line, budget)[0].value;
        case Situation::has_safe_cell: break;
      }
      board.apply_rules();
      if (!board.open_foregone_cells()) {
        break;
      }
    }
    if (!census_.take(board, budget)) {
      return std::nullopt;
    }
    survey(board);
    const Spot cell = std::ranges::max(board.safe_cells(), {}, [&](Spot safe) {
      return outlook_.surroundings(board, safe).promise();
    });
    Guess sure = weigh(board, cell, line.lives, budget);
    deepen(board, sure, {line.lives, line.reach * how_.safe_ply_cut}, budget);
    return sure.value;
  }

  const Network* network_;
  Thoroughness how_;
  Census census_;
  Outlook outlook_;
  ForcedGuesses forced_;
  Region region_;
  Endgame endgame_;
  std::optional<Board> probe_;
  Scaled fields_;
  bool in_trained_range_ = true;
};

}  // namespace gridwit::mines::detail
