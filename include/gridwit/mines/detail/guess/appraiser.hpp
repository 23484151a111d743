// Looks one move ahead. A move is worth the sum, over the numbers that its cell could show, of the
// exact chance of that number times the network's opinion of the position after it.
#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <gridwit/mines/detail/frontier/census.hpp>
#include <gridwit/mines/detail/guess/features.hpp>
#include <gridwit/mines/detail/guess/network.hpp>
#include <gridwit/mines/detail/guess/outlook.hpp>
#include <memory>
#include <optional>
#include <vector>

namespace gridwit::mines::detail {

struct Sequel;

struct Reply {
  Tile tile = Tile::hidden;
  double chance = 0;
  /// The chance of winning after it.
  double value = 0;
  /// False if it leaves just one field.
  bool open_ended = true;
  /// The best move after it, once that has been looked for.
  std::shared_ptr<Sequel> sequel{};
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

struct Sequel {
  Board board;
  Guess guess;
};

/// The chance of at most `lives` hits, if hits come at random and `flawless` is the chance of none.
[[nodiscard]] inline double with_lives(double flawless, int lives) noexcept {
  constexpr int as_good_as_endless = 8;
  double term = flawless;
  double sum = lives < 0 ? 0 : flawless;
  for (int hits = 1; hits <= std::min(lives, as_good_as_endless) && flawless > 0; ++hits) {
    term *= -std::log(flawless) / hits;
    sum += term;
  }
  return sum;
}

class Appraiser {
 public:
  /// `network` must outlive it.
  explicit Appraiser(const Network& network) : network_(&network) {}

  /// Whether the network has been trained on positions like this.
  [[nodiscard]] static bool is_familiar(const Board& board) noexcept {
    constexpr int max_cells = 480;
    constexpr double max_density = 0.235;
    return board.unknown_count() <= max_cells &&
           board.total_mines() <= board.size().area() * max_density;
  }

  /// Precondition: the last thing that `census` counted was this board, exactly.
  void survey(const Board& board, Census& census) {
    fields_ = census.fields();
    outlook_.survey(board);
    outlook_.take_chances(census.frontier(), census.interior_chance());
  }

  /// It has the chances of the surveyed board until a cell is asked about.
  [[nodiscard]] const Outlook& outlook() const noexcept { return outlook_; }

  /// Calls `visit(tile, chance, features)` for each number that a cell of the surveyed board can
  /// show, unless the budget runs out. The features are null if only one field is left.
  template <std::invocable<Tile, double, const Features*> Visit>
  void for_each_reply(const Board& board, Spot cell, Census& census, Budget& budget, Visit visit) {
    Board& asked = asked_ ? (*asked_ = board) : asked_.emplace(board);
    asked.open_blind(cell);
    Frontier& frontier = census.frontier();
    if (!budget.spend(16 * std::uint64_t{board.spots()}) || !frontier.update(asked, budget, cell)) {
      return;
    }
    for (std::uint8_t answer = 0; answer <= asked[cell].unknown_count; ++answer) {
      const Scaled fields = census.count(asked, answer, budget);
      if (fields == Scaled{}) {
        continue;
      }
      const Features* features = nullptr;
      if (static_cast<double>(fields) > 1.5) {
        outlook_.take_chances(frontier, census.share_out(), cell);
        features = &describer_.describe(asked, frontier, outlook_, fields.log());
      }
      visit(clue(answer - asked[cell].need), static_cast<double>(fields / fields_), features);
    }
  }

  /// Weighs an unknown or a safe cell of the surveyed board.
  Guess weigh(const Board& board, Spot cell, int lives, Census& census, Budget& budget) {
    const bool familiar = is_familiar(board);
    Guess guess{cell, board[cell].kind == Kind::safe ? 0 : census.chance(cell)};
    guess.replies.reserve(board[cell].unknown_count + 1U);
    double flawless = 0;
    const auto add_reply = [&](Tile tile, double chance, const Features* features) {
      double value = 1;
      if (features != nullptr) {
        value = familiar ? network_->win_chance(*features) : rule_of_thumb(*features);
      }
      guess.replies.push_back({tile, chance, with_lives(value, lives), features != nullptr});
      guess.value += chance * guess.replies.back().value;
      flawless += chance * value;
    };
    for_each_reply(board, cell, census, budget, add_reply);
    // A hit is taken to leave a position as good as the average reply, and a life less.
    guess.value += guess.risk * with_lives(flawless / (1 - guess.risk), lives - 1);
    return guess;
  }

 private:
  const Network* network_;
  Outlook outlook_;
  Describer describer_;
  std::optional<Board> asked_;
  Scaled fields_;
};

}  // namespace gridwit::mines::detail
