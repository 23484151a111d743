// The order of moves. A child's rank is a weighted sum of its features, and the highest goes first.
// A second vector pass works it out, for the nodes in which the rules leave a choice.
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
    {93, 157, 51, 35, 131, 77, 289, -39, 38, -20, -94, 11, 10, -27},
    {62, 139, 128, 207, 50, 31, 282, -70, 58, -8, -249, 6, 7, -6},
    {93, 157, 51, 35, 131, 77, 289, -39, 38, -20, -94, 11, 10, -27},
    {62, 139, 128, 207, 50, 31, 282, -70, 58, -8, -249, 6, 7, -6},
    {93, 157, 51, 35, 131, 77, 289, -39, 38, -20, -94, 11, 10, -27},
    {62, 139, 128, 207, 50, 31, 282, -70, 58, -8, -249, 6, 7, -6},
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
  // An open line with two of our discs has one in each half, or both in the same. A line of another
  // length than four is judged by just a pair of cells in each half.
  Board half_made{};
  GRIDWIT_UNROLL
  for (const int step : all_steps(stride_of(geometry))) {
    const int half = geometry.line / 2 * step;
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

/// Only the low half of each rank counts, as AVX2 cannot multiply whole lanes.
template <Kernel K, Geometry G>
GRIDWIT_INLINE void rank_children(const G& geometry, const Goal<typename G::Board>& goal,
                                  const RankWeights& weights, Children<G>& children) {
  using Halves = simd::Lanes<std::uint32_t, K>;
  const int* row = weights[(std::min)(horizon(goal) / 10, 2) * 2 + (goal.target > 0 ? 1 : 0)];
  for (std::size_t first = 0; first < children.count; first += Halves::size / 2) {
    auto features = features_of<K>(geometry, goal, children, first);
    Halves rank = 1 << 30;
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < feature_count; ++i) {
      rank = rank + features[i].template as<std::uint32_t>() * row[i];
    }
    rank.template as<std::uint64_t>().store(&children.rank[first]);
  }
}

}  // namespace gridwit::connect4::detail
