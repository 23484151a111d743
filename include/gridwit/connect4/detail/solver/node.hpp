// A goal in the course of being settled: its children, and the proof that is built from theirs.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <gridwit/connect4/detail/solver/expansion.hpp>
#include <gridwit/connect4/detail/solver/proof_table.hpp>
#include <gridwit/connect4/detail/solver/ranking.hpp>

namespace gridwit::connect4::detail {

/// Runs the vector passes on one kernel; the rest of the search is compiled only once. A run-time
/// geometry of two words stops at AVX2, as each kernel for one takes seconds to compile.
template <Geometry G>
using Dispatcher =
    simd::Dispatcher<std::default_initializable<G> || G::bit_limit <= 64 ? Kernel::avx512
                                                                         : Kernel::avx2>;

template <Geometry G>
class Node {
  using Board = typename G::Board;
  using Layout = FactLayout<G>;
  using Proof = Facts<G>;

 public:
  /// Expands `goal`, whose safe moves are `moves`.
  GRIDWIT_INLINE Node(const G& geometry, const Goal<Board>& goal, const Board& moves,
                      const Dispatcher<G>& dispatch)
      : geometry_(geometry), goal_(goal) {
    list(is_symmetric() ? left_half(moves) : moves);
    // As pointers these go in registers, where a lambda's captures would go through memory.
    dispatch([]<Kernel K>(simd::On<K>, auto*... in)
                 GRIDWIT_INLINE_LAMBDA { Expansion<G, K>::run(*in...); },
             &geometry, &goal, &children_);
  }

  [[nodiscard]] ChildSet won() const { return children_.won; }
  [[nodiscard]] ChildSet open() const { return children_.open; }

  [[nodiscard]] Board move(std::size_t child) const { return children_.moves[child]; }
  [[nodiscard]] Board occupied(std::size_t child) const {
    return children_.discs[us][child] | children_.discs[them][child];
  }
  [[nodiscard]] int plies_to(std::size_t child) const {
    return goal_.empty - static_cast<int>(children_.empty[child]);
  }

  void rank(const Dispatcher<G>& dispatch, const RankWeights* weights) {
    dispatch([]<Kernel K>(simd::On<K>, auto*... in)
                 GRIDWIT_INLINE_LAMBDA { rank_children<K>(*in...); },
             &geometry_, &goal_, weights, &children_);
  }

  void promote(std::size_t child, int points) {
    children_.rank[child] += static_cast<std::uint64_t>(points);
  }

  /// The child in `set` to try first.
  [[nodiscard]] std::size_t best_of(ChildSet set) const {
    // The child's number rides in six bits below its rank, so one maximum finds both.
    std::uint64_t best = 0;
    for (; set != 0; set &= set - 1) {
      best = (std::max)(best, children_.rank[first_of(set)] * 64 + 63 - first_of(set));
    }
    return 63 - best % 64;
  }

  [[nodiscard]] GRIDWIT_INLINE typename ProofTable<G>::Probe probe(std::size_t child) const {
    const std::size_t mover = mover_in(child);
    return {occupied(child),
            {children_.unmet[mover][child], children_.unmet[1 - mover][child]},
            target_for(mover)};
  }

  [[nodiscard]] Goal<Board> goal(std::size_t child) const {
    const std::size_t mover = mover_in(child);
    return {children_.discs[mover][child],
            occupied(child),
            children_.threats[mover][child],
            children_.threats[1 - mover][child],
            static_cast<int>(children_.empty[child]),
            target_for(mover)};
  }

  /// Whether `prover`, as `child` sees the two sides, is us.
  [[nodiscard]] bool is_us(std::size_t child, Prover prover) const {
    return mover_in(child) == static_cast<std::size_t>(prover);
  }

  /// Turns our `proof` for `child` into our proof for this node.
  [[nodiscard]] GRIDWIT_INLINE Proof proof_by(std::size_t child, const Proof& proof) const {
    const auto& support = children_.support[us];
    return discount(proof, children_.discs[us][child] ^ goal_.mover) |
           facts_of(goal_.mover, {support.rival_reach[child], support.prover_reach[child]});
  }

  /// Takes in their `proof` for `child`.
  GRIDWIT_INLINE void note_failure(std::size_t child, const Proof& proof) {
    const Board replies = children_.discs[them][child] & ~goal_.occupied;
    refutation_ |= discount(proof, replies);
  }

  /// Their proof for this node, once every child has failed.
  [[nodiscard]] GRIDWIT_INLINE Proof refutation() const {
    const Board open = playable(geometry_, goal_.occupied);
    Support<Board> support{open, goal_.opponent_threats & (open << 1)};
    for (std::size_t child = 0; child < children_.count; ++child) {
      support.rival_reach |= children_.support[them].rival_reach[child];
      support.prover_reach |= children_.support[them].prover_reach[child];
    }
    return refutation_ | facts_of(goal_.mover ^ goal_.occupied, support);
  }

 private:
  [[nodiscard]] std::size_t mover_in(std::size_t child) const {
    return (~children_.our_turn >> child) & 1U;
  }
  [[nodiscard]] int target_for(std::size_t side) const {
    return side == us ? goal_.target : 1 - goal_.target;
  }

  // Symmetry is rare once a third of the board is filled, so later positions are not tested.
  [[nodiscard]] bool is_symmetric() const {
    if (3 * goal_.empty < 2 * geometry_.width() * geometry_.height()) {
      return false;
    }
    const Board key = goal_.mover | (goal_.occupied + geometry_.bottom_row());
    return key == mirrored(geometry_, key);
  }

  // Drops the moves whose mirror images are kept. That is sound only while the position is
  // symmetric, so the refutation then rests on every disc.
  Board left_half(const Board& moves) {
    refutation_ = Proof{Layout::of(geometry_, goal_.occupied)};
    return moves &
           (Board::single((geometry_.width() + 1) / 2 * stride_of(geometry_) - 1) - Board{1});
  }

  // Lists `moves` as the children, from the centre outwards.
  void list(const Board& moves) {
    const int width = geometry_.width();
    std::size_t count = 0;
    GRIDWIT_UNROLL
    for (int i = 0; i < width; ++i) {
      const Column column{(width - 1) / 2 + (i % 2 == 0 ? -i / 2 : (i + 1) / 2)};
      const Board move = moves & cells_of(geometry_, column);
      children_.moves.set(count, move);
      children_.rank[count] = static_cast<std::uint64_t>(i);
      count += move.any() ? 1U : 0U;
    }
    children_.count = count;
  }

  // A line that the prover blocks on the way to a child need not have been blocked before.
  [[nodiscard]] GRIDWIT_INLINE Proof discount(const Proof& proof, const Board& new_discs) const {
    return proof & Proof{Layout::of(geometry_, geometry_.cells(), geometry_.cells() ^ new_discs)};
  }

  [[nodiscard]] GRIDWIT_INLINE Proof facts_of(const Board& prover,
                                              const Support<Board>& support) const {
    const Board used = line_cells(geometry_, prover | support.prover_reach);
    const Board reach = (goal_.occupied | support.rival_reach) & geometry_.cells();
    return Proof{Layout::of(geometry_, used, reach)};
  }

  const G& geometry_;
  const Goal<Board>& goal_;
  Proof refutation_;
  Children<G> children_;
};

}  // namespace gridwit::connect4::detail
