// The vector pass: all the moves of a position, side by side in vector lanes. Each lane plays its
// move and every forced reply, and then is either decided by a rule or left for the search, with
// what the table needs to look it up.
//
// The lanes move in step, and one that has stopped has no move. After each move by
// `player`, a lane takes the first of these that applies:
//
//     `next` cannot win soon enough for its target  ->  `next` has failed
//     the board is full, which is enough for `next` ->  `player` has failed
//     `next` has no safe reply                      ->  `next` has failed
//     `player` cannot win soon enough after one     ->  `player` has failed
//     `next` has several safe replies               ->  `next` is to move, in the search
//     `next` has exactly one                        ->  it is played, and the sides swap
#pragma once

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
  using Mask = typename Board::Mask;

 public:
  /// Fills in `children` from its moves, and stops early at one that wins.
  GRIDWIT_INLINE static void run(const G& geometry, const Goal<Scalar>& goal,
                                 Children<G>& children) {
    for (std::size_t first = 0; first < children.count && children.won == 0; first += Word::size) {
      Expansion batch(geometry, goal);
      batch.play_forced_moves(children.moves.template load<K>(first));
      batch.apply_follow_up();
      batch.save(children, first);
    }
  }

 private:
  struct Player {
    Board discs;
    Board threats;
    int target;
    Board reach{};         // the cells that it had the chance to play
    Board used_threats{};  // the threats that left the other no choice
    Mask to_move{};
    Mask failed{};

    GRIDWIT_INLINE void fail(const Mask& lanes) { failed = failed | lanes; }
  };

  GRIDWIT_INLINE Expansion(const G& geometry, const Goal<Scalar>& goal)
      : geometry_(geometry),
        goal_(goal),
        us_{Board{goal.mover}, Board{goal.mover_threats}, goal.target},
        them_{Board{goal.mover ^ goal.occupied}, Board{goal.opponent_threats}, 1 - goal.target},
        empty_(goal.empty) {}

  GRIDWIT_INLINE void play_forced_moves(const Board& first_moves) {
    Board moves = first_moves;
    int empty = goal_.empty - 1;
    while (play(us_, them_, moves, empty) && play(them_, us_, moves, empty - 1)) {
      empty -= 2;
    }
  }

  // One step of the table above: `player` makes `moves`, which leaves `empty` cells. Says whether
  // any lanes go on, and leaves their forced replies in `moves`.
  GRIDWIT_INLINE bool play(Player& player, Player& next, Board& moves, int empty) {
    const Mask moving = moves.any();
    const Board open = drop(player, next, moves).where(moving);
    empty_ = empty_ + moving;  // all ones is -1
    next.reach = next.reach | open;
    if (best_score(empty - 2) < next.target) {
      next.fail(moving);
      return false;
    }
    if (empty == 0) {
      player.fail(moving);
      return false;
    }
    const Board safe = safe_replies(player, open);
    const Mask alive = safe.any();
    next.fail(moving & ~alive);
    const Board others = safe.without_lowest();
    if (best_score(empty - 3) < player.target) {
      // Any safe reply will do, so the proof rests only on the first.
      player.reach = player.reach | open | ((safe ^ others) << 1);
      player.fail(alive);
      return false;
    }
    const Mask free = others.any();
    next.to_move = next.to_move | free;
    moves = safe.where(~free);
    return bits_of(alive & ~free) != 0;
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

  // `safe_moves` against `player`'s threats, in lanes. Where they leave no choice, they were used.
  GRIDWIT_INLINE static Board safe_replies(Player& player, const Board& open) {
    const Board urgent = open & player.threats;
    const Board candidates = urgent | open.where(~urgent.any());
    const Board safe = (candidates & ~(player.threats >> 1)).where(~urgent.without_lowest().any());
    const Board used = urgent | (player.threats & (candidates << 1));
    player.used_threats = player.used_threats | used.where(~safe.without_lowest().any());
    return safe;
  }

  GRIDWIT_INLINE void apply_follow_up() {
    const Mask ours = us_.to_move;
    const Mask theirs = them_.to_move;
    if (bits_of(them_.failed) != 0 || bits_of(ours | theirs) == 0) {
      return;
    }
    // Not `const`, here and in the rule: GCC would then keep these structures out of registers.
    QuietLanes<Board> quiet{ours | theirs,
                            us_.discs.where(ours) | them_.discs.where(theirs),
                            us_.discs | them_.discs,
                            them_.threats.where(ours) | us_.threats.where(theirs),
                            empty_,
                            (ours & us_.target) | (theirs & them_.target)};
    Refutation<Board> refutation = refute_by_follow_up(geometry_, quiet);
    accept(us_, them_, refutation.lanes & ours, refutation.support);
    accept(them_, us_, refutation.lanes & theirs, refutation.support);
  }

  GRIDWIT_INLINE static void accept(Player& refuted, Player& follower, const Mask& lanes,
                                    const Support<Board>& support) {
    refuted.fail(lanes);
    refuted.reach = refuted.reach | support.rival_reach.where(lanes);
    follower.used_threats = follower.used_threats | support.prover_reach.where(lanes);
  }

  GRIDWIT_INLINE void save(Children<G>& children, std::size_t first) const {
    const ChildSet open = bits_of((us_.to_move | them_.to_move) & ~(us_.failed | them_.failed));
    children.won |= ChildSet{bits_of(them_.failed)} << first;
    children.open |= open << first;
    children.our_turn |= ChildSet{bits_of(us_.to_move)} << first;
    children.discs[us].store(first, us_.discs);
    children.discs[them].store(first, them_.discs);
    save_support(children.support[us], first, us_, them_);
    save_support(children.support[them], first, them_, us_);
    if (children.won != 0 || open == 0) {
      return;
    }
    children.threats[us].store(first, us_.threats);
    children.threats[them].store(first, them_.threats);
    empty_.store(&children.empty[first]);
    using Unmet = BitLanes<K, FactLayout<G>::word_count>;
    children.unmet[us].store(first, Unmet{FactLayout<G>::unmet(geometry_, us_.discs)});
    children.unmet[them].store(first, Unmet{FactLayout<G>::unmet(geometry_, them_.discs)});
  }

  GRIDWIT_INLINE static void save_support(Support<typename Children<G>::Boards>& support,
                                          std::size_t first, const Player& prover,
                                          const Player& rival) {
    const Board& used = prover.used_threats;
    support.rival_reach.store(first, rival.reach);
    support.prover_reach.store(first, used | prover.discs.where(used.any()));
  }

  const G& geometry_;
  const Goal<Scalar>& goal_;
  Player us_;
  Player them_;
  Word empty_;
};

}  // namespace gridwit::connect4::detail
