// Looks one move ahead. A move is worth the sum, over the numbers that its cell could show, of the
// exact chance of that number times the network's opinion of the position after it.
#pragma once

#include <algorithm>
#include <cassert>
#include <cmath>
#include <concepts>
#include <gridwit/mines/detail/frontier/field_counter.hpp>
#include <gridwit/mines/detail/guess/chance_map.hpp>
#include <gridwit/mines/detail/guess/feature_extractor.hpp>
#include <gridwit/mines/detail/guess/network.hpp>

namespace gridwit::mines::detail {

struct SearchNode;

/// One number that an opened cell could show.
struct Reply {
  Tile tile = Tile::hidden;
  /// Whether it leaves just one field, and so wins.
  bool is_terminal = false;
  double chance = 0;
  /// The chance of winning after it.
  double value = 0;
  /// The position after it, once the search has gone there.
  SearchNode* child = nullptr;
};

struct Guess {
  CellId cell = no_cell;
  double risk = 0;
  /// The chance of winning.
  double value = 0;
  /// Whether that chance is exact and no cell has a better one.
  bool solved = false;
  InplaceVector<Reply, 9> replies{};
};

/// The chance of at most `lives` hits, if the hits have the Poisson distribution in which
/// `flawless` is the chance of none.
inline double with_lives(double flawless, int lives) {
  constexpr int as_good_as_endless = 8;
  double term = flawless;
  double sum = lives < 0 ? 0 : flawless;
  for (int hits = 1; hits <= (std::min)(lives, as_good_as_endless) && flawless > 0; ++hits) {
    term *= -std::log(flawless) / hits;
    sum += term;
  }
  return sum;
}

/// Whether the network has been trained on positions like this.
inline bool suits_network(const Board& board) {
  constexpr int max_cells = 480;
  constexpr double max_density = 0.235;
  return board.unknowns() <= max_cells && board.total_mines() <= board.size().area() * max_density;
}

/// The network's stand-in on other boards, which is good only for comparing replies. It is the
/// safety of the next move, less the toll of the likely 50/50s.
inline double heuristic_value(const Features& features) {
  const double safety =
      features.stuck > 0
          ? 1 - features.guess_now.best_loss / NextGuess::scale
          : 1 - features.no_progress * features.guess_later.best_loss / (2 * NextGuess::scale);
  const double pairs = features.frontier_pairs / Features::pair_scale +
                       features.interior_pairs / Features::interior_pair_scale;
  return safety * std::exp(-0.6 * pairs) / 2;
}

class Evaluator {
 public:
  /// `network` must outlive it.
  explicit Evaluator(const Network& network) : network_(&network) {}

  /// Precondition: the last thing that `counter` did was an exact `run` on this board.
  void survey(const Board& board, FieldCounter& counter) {
    fields_ = counter.fields();
    map_.survey(board);
    map_.set_chances(counter.frontier(), counter.interior_chance());
  }

  /// It has the chances of the surveyed board until a cell is asked about.
  const ChanceMap& map() const { return map_; }

  /// Calls `visit(tile, chance, features)` for each number that a cell of the surveyed board can
  /// show, unless the budget runs out. The features are null if only one field is left.
  template <std::invocable<Tile, double, const Features*> Visit>
  void for_each_reply(const Board& board, CellId cell, FieldCounter& counter, Meter& meter,
                      Visit visit) {
    assert(board[cell].kind == Kind::unknown || board[cell].kind == Kind::safe);
    asked_ = board;
    asked_.open_unread(cell);
    Frontier& frontier = counter.frontier();
    if (!spend(meter, 16 * board.id_count()) ||
        !frontier.update(asked_, meter, query_at(asked_, cell))) {
      return;
    }
    for (int answer = 0; answer <= asked_[cell].unknowns; ++answer) {
      const bool can_be = frontier.components[0]->set_answer(answer);
      const BigFloat fields = can_be ? counter.count(asked_, meter) : BigFloat();
      if (fields == BigFloat()) {
        continue;
      }
      const Features* features = nullptr;
      if (static_cast<double>(fields) > 1.5) {
        map_.set_chances(frontier, counter.set_chances(), cell);
        features = &extractor_.extract(asked_, frontier, map_, fields.log());
      }
      // An unread cell's need is minus the known mines around it.
      visit(clue(answer - asked_[cell].need), static_cast<double>(fields / fields_), features);
    }
  }

  /// Values the opening of an unknown or a safe cell of the surveyed board.
  GRIDWIT_NOINLINE Guess evaluate(const Board& board, CellId cell, int lives, FieldCounter& counter,
                                  Meter& meter) {
    Guess guess{cell, board[cell].kind == Kind::safe ? 0 : counter.chance(cell)};
    double flawless = 0;
    const auto add_reply = [&](Tile tile, double chance, const Features* features) {
      double value = 1;
      if (features != nullptr) {
        value = suits_network(board) ? network_->win_chance(*features) : heuristic_value(*features);
      }
      const Reply reply{tile, features == nullptr, chance, with_lives(value, lives)};
      guess.replies.push_back(reply);
      guess.value += chance * reply.value;
      flawless += chance * value;
    };
    for_each_reply(board, cell, counter, meter, add_reply);
    // A hit is taken to leave a position as good as the average reply, and a life less.
    guess.value += guess.risk * with_lives(flawless / (1 - guess.risk), lives - 1);
    return guess;
  }

 private:
  const Network* network_;
  ChanceMap map_;
  FeatureExtractor extractor_;
  /// The surveyed board's fields, and a copy of it with the cell in question opened unread.
  BigFloat fields_;
  Board asked_;
};

}  // namespace gridwit::mines::detail
