// Opponents from a beginner, level 1, to full strength, level 10. Below 10, a level makes the best
// move that it can see, and its mistakes come from what it does not: it looks only a little way
// ahead, and overlooks some threats, above all the opponent's and those on diagonals.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <gridwit/connect4/detail/levels/lookahead.hpp>
#include <gridwit/connect4/position.hpp>
#include <gridwit/connect4/reply.hpp>
#include <gridwit/core/error.hpp>
#include <gridwit/core/limits.hpp>

namespace gridwit::connect4 {

inline constexpr int max_level = 10;

struct LevelOptions {
  /// From 1 to `max_level`.
  int level = 1;
  /// With the position, it settles the move of a level below 10. Take a new one for each game.
  std::uint64_t seed = 0;
};

namespace detail {

/// Chance that is the same for a position in every geometry, however many words its boards have.
template <Geometry G>
[[nodiscard]] Random random_for(const BasicPosition<G>& position, std::uint64_t seed) noexcept {
  std::uint64_t stream = 0;
  for (const int bit : position.key()) {
    stream = scramble(stream + static_cast<std::uint64_t>(bit) + 1);
  }
  return Random(seed, stream);
}

}  // namespace detail

/// The move of a level from 1 to 9. The score is what the level believes, and is `proven` only for
/// a move that makes a line. Throws `InputError` for another level, or if the game is over.
template <Geometry G>
[[nodiscard]] Reply move_at_level(const BasicPosition<G>& position, const LevelOptions& options) {
  if (options.level < 1 || options.level > max_level) {
    detail::refuse("the level must be from 1 to ", max_level, ", not ", options.level);
  }
  if (options.level == max_level) {
    detail::refuse("level ", max_level, " is full strength, and needs an engine");
  }
  if (position.is_over()) {
    detail::refuse("the game is over, so there is no move to make");
  }
  const detail::Skill& skill = detail::skills[static_cast<std::size_t>(options.level - 1)];
  Reply reply =
      detail::Lookahead<G>(position, skill, detail::random_for(position, options.seed)).choose();
  const int win = win_score(position.empty_count());
  reply.proven = position.wins_with(reply.column);
  reply.score = reply.proven ? win : reply.score;
  reply.bounds = {reply.proven ? win : -win, win};
  reply.line = {reply.column};
  return reply;
}

/// The same for any level. Level 10 is the search of `engine` within `limits`; the others use
/// neither.
template <Geometry G, class AnEngine>
requires requires(AnEngine& engine, const BasicPosition<G>& position, const Limits& limits) {
  { engine.search(position, limits) } -> std::same_as<Reply>;
}
[[nodiscard]] Reply move_at_level(const BasicPosition<G>& position, const LevelOptions& options,
                                  AnEngine& engine, const Limits& limits) {
  return options.level == max_level ? engine.search(position, limits)
                                    : move_at_level(position, options);
}

}  // namespace gridwit::connect4
