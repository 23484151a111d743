// The vector pass: all the moves of a position, side by side in vector lanes. Each lane plays its
// move and every forced reply, and then is either decided by a rule or left for the search, with
// its rank and what the table needs to look it up.
//
// The lanes move in step, and a mask holds those that are still moving. After each move by
// `player`, a lane takes the first of these that applies:
//
//     `next` cannot win soon enough for its target  ->  `next` has failed
//     the board is full, which is enough for `next` ->  `player` has failed
//     `next` has no safe reply                      ->  `next` has failed
//     `player` cannot win soon enough after one     ->  `player` has failed
//     `next` has several safe replies               ->  `next` is to move, in the search
//     `next` has exactly one                        ->  it is played, and the sides swap
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <gridwit/connect4/detail/solver/children.hpp>
#include <gridwit/connect4/detail/solver/follow_up.hpp>
#include <gridwit/connect4/score.hpp>
#include <gridwit/connect4/threats.hpp>

namespace gridwit::connect4::detail {

template <Geometry G, Kernel K>
class Expansion {
  using Scalar = typename G::Board;
  using Board = BitLanes<K, Scalar::word_count>;
  using Word = typename Board::Word;

 public:
  /// Fills in `children` for the first `count` of its moves, and stops early at one that wins.
  GRIDWIT_INLINE static void run(const G& geometry, const Goal<Scalar>& goal, std::size_t count,
                                 Children<G>& children) {
    children.won = children.open = children.our_turn = 0;
    for (std::size_t first = 0; first < count && children.won == 0; first += Word::size) {
      const LaneMask lanes = (1U << (std::min)(count - first, Word::size)) - 1;
      Expansion batch(geometry, goal, lanes);
      batch.play_forced_moves(children.moves.template load<K>(first));
      batch.apply_follow_up();
      batch.save(children, first);
    }
  }

 private:
  struct Player {
    Board discs;
    Board threats;
    Board reach;         // the cells that it had the chance to play
    Board used_threats;  // the threats that left the other no choice
    int target;
    LaneMask to_move = 0;
    LaneMask failed = 0;
  };

  GRIDWIT_INLINE Expansion(const G& geometry, const Goal<Scalar>& goal, LaneMask lanes)
      : geometry_(geometry),
        goal_(goal),
        us_{Board{goal.mover}, Board{goal.mover_threats}, {}, {}, goal.target},
        them_{Board{goal.mover ^ goal.occupied},
              Board{goal.opponent_threats},
              {},
              {},
              1 - goal.target},
        empty_(goal.empty),
        lanes_(lanes) {}

  GRIDWIT_INLINE void play_forced_moves(const Board& first_moves) {
    Board moves = first_moves;
    LaneMask moving = lanes_;
    for (int empty = goal_.empty - 1; moving != 0; empty -= 2) {
      moving = play(us_, them_, moves, moving, empty);
      if (moving != 0) {
        moving = play(them_, us_, moves, moving, empty - 1);
      }
    }
  }

  // One step of the table above: `player` makes `moves`, which leaves `empty` cells. Returns the
  // lanes that go on, and leaves their forced replies in `moves`.
  GRIDWIT_INLINE LaneMask play(Player& player, Player& next, Board& moves, LaneMask moving,
                               int empty) {
    const Board open = drop(player, next, select(moving, moves, Board{}));
    empty_ = select(moving, Word{empty}, empty_);
    next.reach = select(moving, next.reach | open, next.reach);
    if (best_score(empty - 2) < next.target) {
      next.failed |= moving;
      return 0;
    }
    const auto [stuck, free] = find_replies(player, open, moves, moving);
    if (empty == 0) {
      player.failed |= moving;
      return 0;
    }
    next.failed |= stuck;
    if (best_score(empty - 3) < player.target) {
      // Any safe reply will do, so the proof rests only on the first.
      const Board reply = moves ^ moves.without_lowest();
      player.reach = select(moving, player.reach | open | (reply << 1), player.reach);
      player.failed |= moving & ~stuck;
      return 0;
    }
    next.to_move |= free;
    return moving & ~stuck & ~free;
  }

  // The most that a side can score if its first chance to win comes with `empty` cells left.
  GRIDWIT_INLINE static int best_score(int empty) { return win_score(empty > 0 ? empty : 0); }

  // Adds `moves` to `player`'s discs, and returns the cells that are then playable.
  GRIDWIT_INLINE Board drop(Player& player, Player& next, const Board& moves) const {
    player.discs = player.discs | moves;
    const Board occupied = player.discs | next.discs;
    player.threats = threats(geometry_, player.discs, occupied);
    next.threats = next.threats & ~moves;
    return playable(geometry_, occupied);
  }

  struct Replies {
    LaneMask none;
    LaneMask several;
  };

  // `safe_moves` against `player`'s threats, in lanes. Where they leave no choice, they were used.
  GRIDWIT_INLINE static Replies find_replies(Player& player, const Board& open, Board& safe,
                                             LaneMask moving) {
    const Board urgent = open & player.threats;
    const Board candidates = select(urgent.any(), urgent, open);
    safe = candidates & ~(player.threats >> 1);
    const LaneMask none = moving & (urgent.several() | ~safe.any());
    const LaneMask several = moving & ~none & safe.several();
    const Board used = urgent | (player.threats & (candidates << 1));
    player.used_threats =
        select(moving & ~several, player.used_threats | used, player.used_threats);
    return {none, several};
  }

  GRIDWIT_INLINE void apply_follow_up() {
    const LaneMask ours = us_.to_move;
    const LaneMask theirs = them_.to_move;
    if (them_.failed != 0 || (ours | theirs) == 0) {
      return;
    }
    const QuietLanes<Board> quiet{select(ours, us_.discs, them_.discs), us_.discs | them_.discs,
                                  select(ours, them_.threats, us_.threats), empty_,
                                  select(ours, Word{us_.target}, Word{them_.target})};
    const Refutation<Board> refutation = refute_by_follow_up(geometry_, quiet);
    accept(us_, them_, refutation.lanes & ours, refutation.support);
    accept(them_, us_, refutation.lanes & theirs, refutation.support);
  }

  GRIDWIT_INLINE static void accept(Player& refuted, Player& follower, LaneMask lanes,
                                    const Support<Board>& support) {
    refuted.failed |= lanes;
    refuted.reach = select(lanes, refuted.reach | support.rival_reach, refuted.reach);
    follower.used_threats =
        select(lanes, follower.used_threats | support.prover_reach, follower.used_threats);
  }

  // Moves that force replies come first, as they leave the fewest positions to search, and those
  // that leave threats, the more so the sooner they can be played. A move under a threat of our own
  // throws it away. The weights were fitted to the node counts of random positions.
  [[nodiscard]] GRIDWIT_INLINE Word rank(const Board& moves) const {
    const Board open = playable(geometry_, us_.discs | them_.discs);
    const Board useful = us_.threats & ~(them_.threats << 1);
    const Word by_threats = useful.count() * 16 + (useful & (open << 1)).count() * 40 +
                            (useful & (open << 2)).count() * 15 +
                            (useful & (useful << 1)).count() * 16;
    const Word by_force = (goal_.empty - empty_) * 20 + select(us_.to_move, Word{40}, Word{});
    const LaneMask wasteful = (moves & Board{goal_.mover_threats >> 1}).any();
    return by_threats + by_force + select(wasteful, Word{}, Word{40});
  }

  GRIDWIT_INLINE void save(Children<G>& children, std::size_t first) const {
    const LaneMask open = lanes_ & ~(us_.failed | them_.failed);
    children.won |= ChildSet{them_.failed} << first;
    children.open |= ChildSet{open} << first;
    children.our_turn |= ChildSet{us_.to_move} << first;
    children.discs[us].store(first, us_.discs);
    children.discs[them].store(first, them_.discs);
    save_support(children.support[us], first, us_, them_);
    save_support(children.support[them], first, them_, us_);
    if (them_.failed != 0 || open == 0) {
      return;
    }
    children.threats[us].store(first, us_.threats);
    children.threats[them].store(first, them_.threats);
    empty_.store(&children.empty[first]);
    rank(children.moves.template load<K>(first)).store(&children.rank[first]);
    using Facts = BitLanes<K, FactLayout<G>::word_limit>;
    children.unmet[us].store(first, Facts{FactLayout<G>::unmet(geometry_, us_.discs)});
    children.unmet[them].store(first, Facts{FactLayout<G>::unmet(geometry_, them_.discs)});
  }

  GRIDWIT_INLINE static void save_support(Support<typename Children<G>::Boards>& support,
                                          std::size_t first, const Player& prover,
                                          const Player& rival) {
    const Board& used = prover.used_threats;
    support.rival_reach.store(first, rival.reach);
    support.prover_reach.store(first, select(used.any(), used | prover.discs, Board{}));
  }

  const G& geometry_;
  const Goal<Scalar>& goal_;
  Player us_;
  Player them_;
  Word empty_;
  LaneMask lanes_;
};

/// Runs the vector pass on one kernel. The rest of the search is compiled only once.
template <Geometry G>
class Expander {
 public:
  explicit Expander(Kernel kernel) : dispatch_(kernel) {}

  void operator()(const G& geometry, const Goal<typename G::Board>& goal, std::size_t count,
                  Children<G>& children) const {
    // As pointers these go in registers, where a lambda's captures would go through memory.
    dispatch_([]<Kernel K>(simd::On<K>, auto*... in)
                  GRIDWIT_INLINE_LAMBDA { Expansion<G, K>::run(*in...); },
              &geometry, &goal, &count, &children);
  }

 private:
  // A run-time geometry stops at AVX2: each kernel for one takes seconds to compile.
  simd::Dispatcher<std::default_initializable<G> ? Kernel::avx512 : Kernel::avx2> dispatch_;
};

}  // namespace gridwit::connect4::detail
