// Counts the sequences of moves of one length. Published counts then test a game's rules, and the
// time taken measures their speed.
#pragma once

#include <concepts>
#include <cstdint>
#include <gridwit/core/error.hpp>
#include <gridwit/core/limits.hpp>
#include <gridwit/detail/budget.hpp>
#include <gridwit/search/detail/hooks.hpp>
#include <gridwit/search/game.hpp>
#include <optional>

namespace gridwit::search {

struct PerftOptions {
  /// Whether a game that ends short of the depth counts as one sequence. Published counts for
  /// Othello have these, and those for chess and draughts do not.
  bool count_early_ends = true;
  /// `Limits::work` counts sequences.
  Limits limits{};
  OnProgress on_progress{};
};

namespace detail {

/// The count recurses once for each ply.
inline constexpr int max_perft_depth = 1000;

template <class Moves>
[[nodiscard]] GRIDWIT_INLINE std::uint64_t count_of(const Moves& moves) {
  if constexpr (requires { requires std::integral<decltype(moves.count())>; }) {
    return static_cast<std::uint64_t>(moves.count());
  } else if constexpr (requires { requires std::integral<decltype(moves.size())>; }) {
    return static_cast<std::uint64_t>(moves.size());
  } else {
    std::uint64_t count = 0;
    for ([[maybe_unused]] const auto& move : moves) {
      ++count;
    }
    return count;
  }
}

/// `count_below(child)` summed over the children of `game`, or `early_end` if it has none.
template <Game G, std::invocable<const G&> Count>
[[nodiscard]] GRIDWIT_INLINE std::uint64_t sum_over_children(const G& game, std::uint64_t early_end,
                                                             const Count& count_below) {
  const auto& moves = game.moves();
  if (moves.begin() == moves.end()) {
    return early_end;
  }
  std::uint64_t total = 0;
  for (const auto& move : moves) {
    total += count_below(detail::after(game, move));
  }
  return total;
}

/// The moves of the last ply are counted and not played, which is known as bulk counting.
template <Game G>
[[nodiscard]] GRIDWIT_INLINE std::uint64_t count_last_ply(const G& game, std::uint64_t early_end) {
  const std::uint64_t count = detail::count_of(game.moves());
  return count == 0 ? early_end : count;
}

/// A game that ends short of `depth` counts as `early_end` sequences.
template <Game G>
[[nodiscard]] std::uint64_t count_sequences(const G& game, int depth, std::uint64_t early_end) {
  if (depth <= 1) {
    return depth == 0 ? 1 : detail::count_last_ply(game, early_end);
  }
  if (depth == 2) {
    return detail::sum_over_children(
        game, early_end, [&](const G& child) { return detail::count_last_ply(child, early_end); });
  }
  return detail::sum_over_children(game, early_end, [&](const G& child) {
    return detail::count_sequences(child, depth - 1, early_end);
  });
}

/// The same, cut short once `meter` stops. It is charged for each subtree of two plies.
template <Game G>
[[nodiscard]] std::uint64_t count_sequences(const G& game, int depth, std::uint64_t early_end,
                                            Meter& meter, bool& cut_short) {
  if (meter.stopped()) {
    cut_short = true;
    return 0;
  }
  if (depth <= 2 || detail::is_over(game)) {
    const std::uint64_t count = detail::count_sequences(game, depth, early_end);
    meter.spend(count == 0 ? 1 : count);
    return count;
  }
  return detail::sum_over_children(game, early_end, [&](const G& child) {
    return detail::count_sequences(child, depth - 1, early_end, meter, cut_short);
  });
}

inline int checked_perft_depth(int depth) {
  if (depth < 0 || depth > max_perft_depth) {
    refuse("the depth of perft must be from 0 to ", max_perft_depth, ", not ", depth);
  }
  return depth;
}

}  // namespace detail

/// The number of ways to play `depth` moves from `game`. A pass is a move, and a game that ends
/// sooner counts once. Throws `InputError` unless `depth` is from 0 to 1,000. Takes time in
/// proportion to the count at `depth - 1`.
template <Game G>
[[nodiscard]] std::uint64_t perft(const G& game, int depth) {
  return detail::count_sequences(game, detail::checked_perft_depth(depth), 1);
}

/// The same, or nothing if a limit cut it short.
template <Game G>
[[nodiscard]] std::optional<std::uint64_t> perft(const G& game, int depth,
                                                 const PerftOptions& options) {
  detail::Budget budget(options.limits, options.on_progress);
  detail::Meter meter(budget);
  bool cut_short = false;
  const std::uint64_t count = detail::count_sequences(
      game, detail::checked_perft_depth(depth), options.count_early_ends ? 1 : 0, meter, cut_short);
  return cut_short ? std::nullopt : std::optional(count);
}

}  // namespace gridwit::search
