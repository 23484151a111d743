// Ranks guesses, by selective expectimax. Forced guesses and small endgames are played exactly.
// Otherwise a few cells are evaluated one move ahead, and then the likely replies to the closest
// rivals are searched further. It drives the other files of this folder.
#pragma once

#include <algorithm>
#include <cassert>
#include <forward_list>
#include <gridwit/mines/detail/frontier/field_counter.hpp>
#include <gridwit/mines/detail/guess/deduce.hpp>
#include <gridwit/mines/detail/guess/endgame.hpp>
#include <gridwit/mines/detail/guess/evaluator.hpp>
#include <gridwit/mines/detail/guess/forced.hpp>
#include <gridwit/mines/detail/guess/move_order.hpp>
#include <gridwit/mines/detail/guess/region.hpp>
#include <gridwit/mines/detail/guess/search_settings.hpp>

namespace gridwit::mines::detail {

/// A position in the search tree, and the one move that is followed from it.
struct SearchNode {
  Board board;
  Guess best;
};

class Expectimax {
 public:
  /// `network` must outlive it.
  Expectimax(const Network& network, const SearchSettings& settings)
      : settings_(settings), evaluator_(network) {}

  FieldCounter& counter() { return counter_; }

  /// The guesses that were evaluated, the best first; at least one, even with no budget.
  /// Precondition: `deduce` has just said, with `counter()`, that this board needs a guess.
  PodVector<Guess> rank(const Board& board, int lives, Meter& meter) {
    assert(board.safe_cells().empty() && board.unknowns() > 0);
    lives_ = lives;
    meter_ = &meter;
    tree_.clear();
    auto guesses = rank_shallow(board, settings_.width, settings_.endgame_fields);
    if (suits_network(board)) {
      deepen_rivals(board, guesses);
    }
    return guesses;
  }

 private:
  /// Puts a guess after those that are at least as good.
  GRIDWIT_NOINLINE static void insert_in_order(PodVector<Guess>& guesses, const Guess& guess) {
    Guess* place = &guesses.push_back(guess);
    for (; place != guesses.begin() && place[-1].value < guess.value; --place) {
      *place = place[-1];
    }
    *place = guess;
  }

  /// Ranks guesses with no search below them, but for the exact one of an endgame.
  GRIDWIT_NOINLINE PodVector<Guess> rank_shallow(const Board& board, int width,
                                                 double endgame_fields) {
    evaluator_.survey(board, counter_);
    InplaceVector<CellId, 2> forced;
    if (lives_ == 0) {
      forced = forced_.find(board, counter_.frontier(), evaluator_.map().fifty_fifties(), *meter_);
    }
    const bool is_forced = forced.size() > 0;
    const double max_fields = is_forced ? settings_.inner_endgame_fields : endgame_fields;
    PodVector<Guess> guesses;
    if (static_cast<double>(counter_.fields()) < max_fields + 0.5) {
      if (const auto [cell, win_chance] = solve_endgame(board); cell != no_cell) {
        insert_in_order(guesses, {cell, counter_.chance(cell), win_chance, true});
        return guesses;
      }
    }
    is_forced ? order_.fill(forced) : order_.fill(board, evaluator_.map());
    evaluate_in_order(board, width, guesses);
    return guesses;
  }

  Endgame::Solution solve_endgame(const Board& board) {
    if (board.unknowns() > Region::max_cells) {
      return {};
    }
    region_.clear();
    for (const Component* component : counter_.frontier().components) {
      region_.add(*component);
    }
    for (const CellId cell : evaluator_.map().interior()) {
      region_.add_interior(cell);
    }
    if (!region_.list(board, board.mines_left(), *meter_)) {
      return {};
    }
    return endgame_.solve(region_, lives_, settings_.endgame_steps, *meter_);
  }

  /// Adds the first `width` living cells. A dead cell, which can show just one number, is kept only
  /// if none lives: assuming that it is safe tells as much as opening it.
  void evaluate_in_order(const Board& board, int width, PodVector<Guess>& guesses) {
    Guess fallback;
    do {
      const Guess guess = evaluator_.evaluate(board, order_.pop(), lives_, counter_, *meter_);
      if (guess.replies.size() > 1 && !meter_->stopped()) {
        insert_in_order(guesses, guess);
      } else if (fallback.cell == no_cell) {
        fallback = guess;
      }
    } while (!order_.empty() && guesses.size() < width && !meter_->stopped());
    if (guesses.empty()) {
      insert_in_order(guesses, fallback);
    }
  }

  /// Looks ever deeper into ever fewer guesses, for as long as they stay close. A round that the
  /// budget cuts short does not count.
  void deepen_rivals(const Board& board, PodVector<Guess>& guesses) {
    int rivals = guesses.size();
    for (const Round& round : settings_.rounds) {
      rivals = (std::min)(rivals, round.guesses);
      while (rivals > 1 && guesses[rivals - 1].value < round.least_share * guesses[0].value) {
        --rivals;
      }
      PodVector<Guess> results;
      while (rivals > 1 && results.size() < rivals) {
        Guess guess = guesses[results.size()];
        deepen(board, guess, 1 / round.least_reach);
        insert_in_order(results, guess);
      }
      if (meter_->stopped()) {
        return;
      }
      std::copy(results.begin(), results.end(), guesses.begin());
    }
  }

  /// Replaces the value of each likely reply with that of the best move after it. `reach` is the
  /// discounted chance of getting here, as a multiple of the least that is worth searching.
  GRIDWIT_NOINLINE void deepen(const Board& board, Guess& guess, double reach) {
    reach *= guess.risk > 0 ? settings_.guess_ply_discount : settings_.safe_ply_discount;
    for (Reply& reply : guess.replies) {
      if (reply.is_terminal || reach * reply.chance < 1 || meter_->stopped()) {
        continue;
      }
      if (reply.child == nullptr) {
        reply.child = &tree_.emplace_front();
        reply.child->board = board;
        reply.child->board.show(guess.cell, reply.tile);
        reply.child->best = best_move(reply.child->board);
      }
      auto& [next_board, next_move] = *reply.child;
      deepen(next_board, next_move, reach * reply.chance);
      guess.value += reply.chance * (next_move.value - reply.value);
      reply.value = next_move.value;
    }
  }

  /// The best guess or, if there are safe cells, the most promising of them.
  /// The result means nothing if the meter stops.
  Guess best_move(Board& board) {
    do {
      switch (deduce(board, counter_, *meter_)) {
        case Situation::finished: return {.value = 1};
        case Situation::must_guess:
          return rank_shallow(board, settings_.inner_width, settings_.inner_endgame_fields)[0];
        case Situation::has_safe_cell: board.apply_rules(); break;
        default: return give_up();
      }
      open_dead_cells(board);
    } while (board.safe_cells().empty());
    if (counter_.run(board, *meter_) != Count::exact) {
      return give_up();
    }
    evaluator_.survey(board, counter_);
    return evaluator_.evaluate(board, most_promising_safe_cell(board), lives_, counter_, *meter_);
  }

  Guess give_up() {
    meter_->stop();
    return {};
  }

  /// Opens the safe cells that have no unknown neighbour, whose numbers are known already.
  static void open_dead_cells(Board& board) {
    for (int index = board.safe_cells().size() - 1; index >= 0; --index) {
      if (const CellId cell = board.safe_cells()[index]; board[cell].unknown == 0) {
        board.show(cell, clue(-board[cell].need));
      }
    }
  }

  CellId most_promising_safe_cell(const Board& board) const {
    CellId best = no_cell;
    float most = -1;
    for (const CellId cell : board.safe_cells()) {
      if (const float progress = evaluator_.map().summary(board, cell).progress();
          progress > most) {
        most = progress;
        best = cell;
      }
    }
    return best;
  }

  SearchSettings settings_;
  FieldCounter counter_;
  Evaluator evaluator_;
  MoveOrder order_;
  ForcedGuesses forced_;
  Region region_;
  Endgame endgame_;
  /// The nodes of the last search, which its replies point to.
  std::forward_list<SearchNode> tree_;
  int lives_ = 0;
  Meter* meter_ = nullptr;
};

}  // namespace gridwit::mines::detail
