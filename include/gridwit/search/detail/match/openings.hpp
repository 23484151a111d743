// The positions from which the pairs of a match start: each source gives the next when called.
#pragma once

#include <cstddef>
#include <cstdint>
#include <gridwit/core/random.hpp>
#include <gridwit/search/detail/hooks.hpp>
#include <gridwit/search/detail/path.hpp>
#include <optional>
#include <set>
#include <vector>

namespace gridwit::search::detail {

template <Game G>
struct Opening {
  G game;
  /// The random moves that made it.
  Path<G> path{};
};

/// The caller's, over and over.
template <Game G>
class GivenOpenings {
 public:
  explicit GivenOpenings(const std::vector<G>& games) : games_(&games) {
    if (games.empty()) {
      refuse("a match needs at least one opening");
    }
    for (std::size_t i = 0; i < games.size(); ++i) {
      if (detail::is_over(games[i])) {
        refuse("the game is over in opening ", i + 1, " of ", games.size());
      }
    }
  }

  Opening<G> operator()() { return {(*games_)[used_++ % games_->size()]}; }

 private:
  const std::vector<G>* games_;
  std::size_t used_ = 0;
};

/// Unfinished positions with distinct keys, a few random moves from the start. Once those of one
/// length grow scarce they get a move longer, and once all do, the same ones come round again.
template <Game G>
class RandomOpenings {
 public:
  RandomOpenings(const G& start, int plies, std::uint64_t seed)
      : start_(start), first_plies_(plies), plies_(plies), seed_(seed), random_(seed) {
    detail::refuse_if_over(start);
  }

  Opening<G> operator()() {
    std::optional<Opening<G>> opening = unseen();
    if (!opening && !seen_.empty()) {
      *this = RandomOpenings(start_, first_plies_, seed_);
      opening = unseen();
    }
    if (!opening) {
      refuse("random games end before an opening of ", first_plies_,
             " moves does, so ask for fewer opening_plies");
    }
    return *std::move(opening);
  }

 private:
  static constexpr int tries_at_one_length = 100;
  static constexpr int lengths_to_try = 8;

  std::optional<Opening<G>> unseen() {
    for (int length = 0; length < lengths_to_try; ++length, ++plies_) {
      for (int attempt = 0; attempt < tries_at_one_length; ++attempt) {
        Opening<G> opening = played_at_random();
        if (!detail::is_over(opening.game) && seen_.insert(opening.game.key()).second) {
          return opening;
        }
      }
    }
    return std::nullopt;
  }

  Opening<G> played_at_random() {
    Opening<G> opening{start_};
    for (int ply = 0; ply < plies_ && !detail::is_over(opening.game); ++ply) {
      const auto moves = detail::legal_moves(opening.game);
      const int index = random_.below(moves.size());
      opening.path.push_back({moves[index], index});
      opening.game.play(moves[index]);
    }
    return opening;
  }

  G start_;
  int first_plies_;
  int plies_;
  std::uint64_t seed_;
  Random random_;
  std::set<std::remove_cvref_t<decltype(std::declval<const G&>().key())>> seen_;
};

}  // namespace gridwit::search::detail
