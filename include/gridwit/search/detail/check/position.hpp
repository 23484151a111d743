// The rules of a `Game` that one position can break on its own.
#pragma once

#include <cstddef>
#include <cstdint>
#include <gridwit/search/detail/hooks.hpp>
#include <gridwit/search/detail/path.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace gridwit::search::detail {

/// A rule that is broken, and what shows it.
struct Breach {
  std::string_view rule;
  std::string evidence;
};

/// Nothing while all is well.
using Finding = std::optional<Breach>;

template <class... Parts>
[[nodiscard]] Breach breach(std::string_view rule, const Parts&... evidence) {
  Breach result{rule, {}};
  (gridwit::detail::append(result.evidence, evidence), ...);
  return result;
}

/// Reads at most one move too many, so that a range with no end does no harm.
template <Game G, class Moves>
[[nodiscard]] std::vector<MoveOf<G>> collected(Moves&& moves) {
  std::vector<MoveOf<G>> list;
  for (const auto& move : moves) {
    list.push_back(move);
    if (list.size() > static_cast<std::size_t>(max_moves<G>)) {
      break;
    }
  }
  return list;
}

/// All that the five members of a game say of one position.
template <Game G>
struct Snapshot {
  using Key = std::remove_cvref_t<decltype(std::declval<const G&>().key())>;
  using Mover = std::remove_cvref_t<decltype(std::declval<const G&>().mover())>;

  explicit Snapshot(const G& game)
      : moves(detail::collected<G>(game.moves())),
        mover(game.mover()),
        key(game.key()),
        score(moves.empty() ? game.score() : 0) {}

  /// The first member that says something else in `other`; empty if there is none.
  [[nodiscard]] std::string_view difference_from(const Snapshot& other) const {
    if (mover != other.mover) {
      return "mover()";
    }
    if (moves != other.moves) {
      return "moves()";
    }
    if (score != other.score) {
      return "score()";
    }
    return key != other.key ? "key()" : "";
  }

  [[nodiscard]] Step<MoveOf<G>> step(std::size_t index) const {
    return {moves[index], static_cast<int>(index)};
  }

  std::vector<MoveOf<G>> moves;
  Mover mover;
  Key key;
  std::int64_t score;  ///< Zero unless the game is over.
};

template <Game G>
[[nodiscard]] Finding check_steadiness(const G& game, const Snapshot<G>& seen) {
  if (const auto member = seen.difference_from(Snapshot(game)); !member.empty()) {
    return breach("a position always gives the same answers", "two calls of ", member, " differ");
  }
  const G copy = game;  // NOLINT(performance-unnecessary-copy-initialization)
  if (const auto member = seen.difference_from(Snapshot(copy)); !member.empty()) {
    return breach("a copy gives the same answers", member, " differs in a copy");
  }
  return std::nullopt;
}

template <Game G>
[[nodiscard]] Finding check_moves(const Snapshot<G>& seen) {
  if (seen.moves.size() > static_cast<std::size_t>(max_moves<G>)) {
    return breach("there are at most max_moves moves", "moves() has more than ", max_moves<G>);
  }
  for (std::size_t i = 0; i < seen.moves.size(); ++i) {
    if (detail::index_of(seen.moves, seen.moves[i]) != static_cast<int>(i)) {
      return breach("no move is listed twice", "moves() repeats ", seen.step(i).text());
    }
  }
  return std::nullopt;
}

template <Game G>
[[nodiscard]] Finding check_ending(const G& game, const Snapshot<G>& seen) {
  if (detail::is_over(game) != seen.moves.empty()) {
    return breach("is_over() is true exactly when there are no moves", "it is ",
                  seen.moves.empty() ? "false" : "true", ", and moves() has ", seen.moves.size());
  }
  if (seen.score < -max_score<G> || seen.score > max_score<G>) {
    return breach("a score is within max_score", "score() is ", seen.score, ", and max_score is ",
                  max_score<G>);
  }
  return std::nullopt;
}

/// Tries one move on two copies.
template <Game G>
[[nodiscard]] Finding check_play(const G& game, const Snapshot<G>& seen,
                                 const Step<MoveOf<G>>& step) {
  const Snapshot once(detail::after(game, step.move));
  if (const auto member = seen.difference_from(Snapshot(game)); !member.empty()) {
    return breach("copies share nothing", "playing ", step.text(), " on a copy changed ", member,
                  " of the original");
  }
  const Snapshot again(detail::after(game, step.move));
  if (const auto member = once.difference_from(again); !member.empty()) {
    return breach("a move always has the same effect", "playing ", step.text(),
                  " on two copies leaves ", member, " different");
  }
  return std::nullopt;
}

}  // namespace gridwit::search::detail
