// The order of moves. A child's rank is a weighted sum of its features, and the highest goes first.
// A second vector pass works it out, where the rules and the table leave a choice.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridwit/connect4/detail/solver/children.hpp>
#include <gridwit/connect4/detail/solver/follow_up.hpp>

namespace gridwit::connect4::detail {

inline constexpr std::size_t feature_count = 14;

/// The rows come in pairs, for a side that has only to hold out and for one that has to win. The
/// first pair is for horizons below 10, the second for those below 20, and the third for the rest.
using RankWeights = int[6][feature_count];

/// Fitted to node counts by benchmarks/connect4_ranking.cpp, in the order of `features_of`.
inline constexpr RankWeights fitted_weights{
    {82, 102, 42, -8, 142, 67, 301, -51, 32, -13, -72, 22, 14, -28},
    {45, 166, 156, 171, 30, 30, 246, -72, 59, -12, -276, 1, -14, -5},
    {75, 177, 57, 156, 131, 111, 281, -19, 28, -15, -129, 16, 2, -27},
    {31, 151, 127, 217, 84, 31, 307, -85, 58, -10, -269, 8, -5, -6},
    {100, 175, 51, 96, 147, 96, 322, -35, 53, -14, -131, 9, 18, -27},
    {51, 133, 145, 228, 78, 26, 331, -62, 62, -13, -253, 1, 18, -10},
};

/// The features of the children in the lanes from `first` on.
template <Kernel K, Geometry G>
GRIDWIT_INLINE InlineArray<simd::Lanes<std::uint64_t, K>, feature_count> features_of(
    const G& geometry, const Goal<typename G::Board>& goal, const Children<G>& children,
    std::size_t first) {
  using Board = BitLanes<K, G::Board::word_count>;
  using Word = typename Board::Word;
  const auto load = [&](const auto& array)
                        GRIDWIT_INLINE_LAMBDA { return array.template load<K>(first); };
  const Board move = load(children.moves);
  const Board ours = load(children.discs[us]);
  const Board theirs = load(children.discs[them]);
  const Board our_threats = load(children.threats[us]);
  const Board their_threats = load(children.threats[them]);

  const Board open = playable(geometry, ours | theirs);
  // The game ends before anyone reaches a threat that lies just above one of the other side's.
  const Board live = our_threats & ~(their_threats << 1);
  // If both sides fill the columns in pairs, we get every other row.
  const Board our_rows{goal.empty % 2 != 0 ? geometry.even_cells() : ~geometry.even_cells()};
  const Word plies = goal.empty - Word::load(&children.empty[first]);
  // An open line with two of our discs has one in each half, or both in the same. A longer line is
  // judged by its first four cells.
  Board half_made{};
  GRIDWIT_UNROLL
  for (const int step : all_steps(stride_of(geometry))) {
    const int half = geometry.line < 4 ? step : 2 * step;
    const Board either = ours | (ours >> step);
    const Board both = ours & (ours >> step);
    half_made = half_made | (line_starts(geometry, Board{geometry.cells()} ^ theirs, step) &
                             ((either & (either >> half)) | both | (both >> half)));
  }

  return {
      {live.count(),                  // our threats
       (live & (open << 1)).count(),  // those just above a playable cell
       (live & (open << 2)).count(),  // those two above
       (live & (live << 1)).count(),  // those on top of another
       (live & our_rows & cells_under(geometry, their_threats & ~our_rows)).count(),  // zugzwang
       plies,                                                   // the length of the forced play
       ~plies & 1,                                              // whether we move again
       (open & ~((our_threats | their_threats) >> 1)).count(),  // the moves that are left free
       half_made.count(),                                       // our threats to come
       load(children.unmet[us]).count(),                        // the lines that we leave them
       (move & Board{goal.mover_threats >> 1}).any() & 1,       // whether it gives up a threat
       cells_under(geometry, move).count(),                     // its height
       (move & our_rows).any() & 1,                             // whether it is on our rows
       Word::load(&children.rank[first])}};                     // how far it is from the centre
}

/// Only the low half of each rank counts, as AVX2 cannot multiply whole lanes. A rank comes in as
/// the place of its child's column, in the order from the centre outwards.
template <Kernel K, Geometry G>
GRIDWIT_INLINE void rank_children(const G& geometry, const Goal<typename G::Board>& goal,
                                  const RankWeights& weights, Children<G>& children) {
  using Halves = simd::Lanes<std::uint32_t, K>;
  const int* row = weights[(std::min)(horizon(goal) / 10, 2) * 2 + (goal.target > 0 ? 1 : 0)];
  for (std::size_t first = 0; first < children.count; first += Halves::size / 2) {
    auto features = features_of<K>(geometry, goal, children, first);
    Halves rank = 1 << 30;  // keeps it above zero
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < feature_count; ++i) {
      rank = rank + features[i].template as<std::uint32_t>() * row[i];
    }
    rank.template as<std::uint64_t>().store(&children.rank[first]);
  }
}

}  // namespace gridwit::connect4::detail
