// Plays random games, and holds each position and each whole game to the rules of a `Game`.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridwit/core/expected.hpp>
#include <gridwit/core/random.hpp>
#include <gridwit/detail/budget.hpp>
#include <gridwit/search/detail/check/hooks.hpp>
#include <gridwit/search/detail/check/position.hpp>
#include <gridwit/search/detail/check/transpositions.hpp>
#include <map>
#include <memory>
#include <vector>

namespace gridwit::search::detail {

template <Game G>
class Checker {
 public:
  Checker(int max_plies, Budget& budget)
      : max_plies_(static_cast<std::size_t>(max_plies)), budget_(&budget) {}

  /// Plays until the game ends, breaks a rule or uses up the budget.
  [[nodiscard]] Finding play_game(G game, Random random) {
    path_ = std::make_shared<Path<G>>();
    ply_of_key_.clear();
    Finding found;
    const auto error = error_from([&] { found = play_on(game, random); });
    return error ? breach("no member throws", error->what()) : found;
  }

  /// For the end of the last game. A `mover()` that was forgotten makes a search play for one side.
  [[nodiscard]] Finding check_both_have_moved() const {
    constexpr std::size_t long_game = 5;
    if (movers_.size() == 1 && longest_game_ >= long_game) {
      return breach("there are two movers", "mover() never changed, in this game or any other");
    }
    return std::nullopt;
  }

  /// To the position that was looked at last.
  [[nodiscard]] const Path<G>& path() const { return *path_; }
  [[nodiscard]] std::uint64_t positions() const { return positions_; }

 private:
  Finding play_on(G& game, Random& random) {
    while (budget_->spend(0)) {
      const Snapshot seen(game);
      ++positions_;
      if (Finding found = check_position(game, seen, random); found || seen.moves.empty()) {
        return found;
      }
      if (path_->size() == max_plies_) {
        return hooks::repeats<G> ? Finding{}
                                 : breach("a game ends, unless it declares repeats",
                                          "it is not over at max_plies, which is ", max_plies_);
      }
      const auto step = seen.step(random.below(seen.moves.size()));
      path_->push_back(step);  // First, so that the path leads to a position that throws.
      if (Finding found = detail::check_play(game, seen, step)) {
        path_->pop_back();
        return found;
      }
      game.play(step.move);
    }
    return std::nullopt;
  }

  /// Each check may rely on the rules before it.
  Finding check_position(const G& game, const Snapshot<G>& seen, Random& random) {
    Finding found = detail::check_steadiness(game, seen);
    found = found ? found : detail::check_moves(seen);
    found = found ? found : detail::check_ending(game, seen);
    found = found ? found : transpositions_.check(game, seen, path_, random);
    found = found ? found : check_repetition(seen);
    if (!seen.moves.empty()) {
      found = found ? found : check_mover(seen);
      found = found ? found : detail::check_hooks(game, seen, random);
    }
    return found;
  }

  Finding check_mover(const Snapshot<G>& seen) {
    longest_game_ = (std::max)(longest_game_, path_->size() + 1);
    if (!detail::index_of(movers_, seen.mover)) {
      movers_.push_back(seen.mover);
    }
    if (movers_.size() > 2) {
      return breach("there are two movers", "mover() has a third value");
    }
    return std::nullopt;
  }

  Finding check_repetition(const Snapshot<G>& seen) {
    if constexpr (!hooks::repeats<G>) {
      if (const auto [earlier, is_new] = ply_of_key_.emplace(seen.key, path_->size()); !is_new) {
        return breach("no position comes back, unless the game declares repeats",
                      "the key is the same as ", path_->size() - earlier->second, " moves before");
      }
    }
    return std::nullopt;
  }

  std::size_t max_plies_;
  Budget* budget_;
  std::uint64_t positions_ = 0;
  std::size_t longest_game_ = 0;
  std::vector<typename Snapshot<G>::Mover> movers_;
  Transpositions<G> transpositions_;
  // Of the game in hand.
  std::shared_ptr<Path<G>> path_;
  std::map<typename Snapshot<G>::Key, std::size_t> ply_of_key_;
};

}  // namespace gridwit::search::detail
