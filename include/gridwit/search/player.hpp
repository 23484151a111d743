// What can play in a match: any callable that answers a position with a move, and a search with
// the limits that it gets for each move.
#pragma once

#include <concepts>
#include <cstdint>
#include <gridwit/core/limits.hpp>
#include <gridwit/core/random.hpp>
#include <gridwit/search/detail/hooks.hpp>
#include <gridwit/search/game.hpp>
#include <memory>
#include <tuple>
#include <utility>

namespace gridwit::search {
namespace detail {

template <class Answer, class G>
concept move_or_reply = std::convertible_to<Answer, MoveOf<G>> || requires(Answer reply) {
  { reply.move } -> std::convertible_to<MoveOf<G>>;
};

template <class P, class G>
concept answers_a_game = requires(P player, const G game) {
  { player(game) } -> move_or_reply<G>;
};

template <class P, class G>
concept answers_a_game_and_a_random = requires(P player, const G game, Random random) {
  { player(game, random) } -> move_or_reply<G>;
};

template <class Search>
struct GameOfSearch;
template <template <class...> class Search, class G, class... Rest>
struct GameOfSearch<Search<G, Rest...>> {
  using Type = G;
};

/// Makes its search before the first game, so that each copy has one of its own.
template <class Search, std::copy_constructible... Parts>
class SearchPlayer {
  using Options = typename Search::Options;
  using Searched = typename GameOfSearch<Search>::Type;

 public:
  SearchPlayer(Limits limits, std::tuple<Options, Parts...> arguments)
      : limits_(std::move(limits)), arguments_(std::move(arguments)) {}
  SearchPlayer(const SearchPlayer& other) : SearchPlayer(other.limits_, other.arguments_) {}
  SearchPlayer(SearchPlayer&&) noexcept = default;
  SearchPlayer& operator=(const SearchPlayer&) = delete;

  void new_game([[maybe_unused]] std::uint64_t seed) {
    if constexpr (requires { search().clear(seed); }) {
      search().clear(seed);
    } else {
      search().clear();
    }
  }

  /// The search's own game may be derived from the match's, to try another evaluation.
  template <Game G>
  [[nodiscard]] auto operator()(const G& game) {
    if constexpr (std::convertible_to<const G&, Searched>) {
      return search().search(game, limits_);
    } else {
      return search().search(Searched{game}, limits_);
    }
  }

 private:
  Search& search() {
    if (!search_) {
      search_ = std::apply([](const auto&... all) { return std::make_unique<Search>(all...); },
                           arguments_);
    }
    return *search_;
  }

  Limits limits_;
  std::tuple<Options, Parts...> arguments_;
  std::unique_ptr<Search> search_;
};

}  // namespace detail

/// Called as `player(game)` or `player(game, random)`, it gives a move, or a reply that has a
/// `move`. If it has `new_game(seed)`, that is called before each game.
template <class P, class G>
concept Player = Game<G> && std::move_constructible<P> &&
    (detail::answers_a_game<P, G> || detail::answers_a_game_and_a_random<P, G>);

/// A player that searches under `limits` for each move, and starts each game afresh:
/// `player<AlphaBeta<Othello>>({.time = 10ms}, {.table_mib = 4})`. Further `parts`, such as an
/// evaluation, go to the search's constructor.
template <class Search, std::copy_constructible... Parts>
[[nodiscard]] auto player(Limits limits, typename Search::Options options = {}, Parts... parts) {
  return detail::SearchPlayer<Search, Parts...>(std::move(limits),
                                                {std::move(options), std::move(parts)...});
}

/// A player that makes each legal move with the same chance.
inline constexpr auto random_player = []<Game G>(const G& game, Random& random) {
  const auto moves = detail::legal_moves(game);
  return moves[random.below(moves.size())];
};

}  // namespace gridwit::search
