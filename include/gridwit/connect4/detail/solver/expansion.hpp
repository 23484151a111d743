// The vector pass: all the moves of a position, side by side in vector lanes. Each lane plays its
// move and every forced reply, and then is either decided by a rule or left for the search, with
// its rank and what the table needs to look it up.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridwit/connect4/detail/solver/children.hpp>
#include <gridwit/connect4/detail/solver/follow_up.hpp>
#include <gridwit/connect4/threats.hpp>

namespace gridwit::connect4::detail {

template <Geometry G, Kernel K>
class Expansion {
  using Scalar = typename G::Board;
  using Board = BitLanes<K, Scalar::word_count>;
  using Word = Lanes64<K>;

 public:
  /// Fills in `children` for the first `count` of its moves, and stops early at one that wins.
  GRIDWIT_INLINE static void run(const G& geometry, const Question<Scalar>& question,
                                 std::size_t count, Children<G>& children) noexcept {
    children.won = children.open = children.our_turn = 0;
    for (std::size_t first = 0; first < count && children.won == 0; first += Word::size) {
      const LaneMask lanes = (1U << std::min(count - first, Word::size)) - 1;
      Expansion batch(geometry, question, lanes);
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

  GRIDWIT_INLINE Expansion(const G& geometry, const Question<Scalar>& question,
                           LaneMask lanes) noexcept
      : geometry_(geometry),
        question_(question),
        us_{Board{question.mover}, Board{question.mover_threats}, {}, {}, question.target},
        them_{Board{question.mover ^ question.occupied},
              Board{question.opponent_threats},
              {},
              {},
              1 - question.target},
        empty_(question.empty),
        lanes_(lanes) {}

  GRIDWIT_INLINE void play_forced_moves(const Board& first_moves) noexcept {
    Board moves = first_moves;
    LaneMask moving = lanes_;
    for (int empty = question_.empty - 1; moving != 0; empty -= 2) {
      moving = play(us_, them_, moves, moving, empty);
      if (moving != 0) {
        moving = play(them_, us_, moves, moving, empty - 1);
      }
    }
  }

  // `player` makes `moves`, which leaves `empty` cells. Returns the lanes in which `next` has but
  // one safe reply, and leaves those replies in `moves`.
  GRIDWIT_INLINE LaneMask play(Player& player, Player& next, Board& moves, LaneMask moving,
                               int empty) noexcept {
    moves = select(moving, moves, Board{});
    player.discs = player.discs | moves;
    const Board occupied = player.discs | next.discs;
    player.threats = threats(geometry_, player.discs, occupied);
    next.threats = next.threats & ~moves;
    empty_ = select(moving, empty, empty_);

    const Board open = playable(geometry_, occupied);
    next.reach = select(moving, next.reach | open, next.reach);
    if (std::max(empty - 1, 0) / 2 < next.target) {  // too late to win soon enough
      next.failed |= moving;
      return 0;
    }
    const Board urgent = open & player.threats;
    const LaneMask pressed = urgent.any();
    const Board answers = select(pressed, urgent, open);
    moves = answers & ~(player.threats >> 1);
    const LaneMask stuck = moving & (urgent.several() | ~moves.any());
    const LaneMask free = moving & ~stuck & moves.several();
    player.used_threats =
        select(moving & ~free, player.used_threats | urgent | (player.threats & (answers << 1)),
               player.used_threats);
    if (empty == 0) {  // a draw, and `next` needs no more
      player.failed |= moving;
      return 0;
    }
    next.failed |= stuck;
    if (std::max(empty - 2, 0) / 2 < player.target) {  // any safe move makes it too late
      const Board safe = moves ^ moves.without_lowest();
      player.reach = select(moving, player.reach | open | (safe << 1), player.reach);
      player.failed |= moving & ~stuck;
      return 0;
    }
    next.to_move |= free;
    return moving & ~stuck & ~free;
  }

  GRIDWIT_INLINE void apply_follow_up() noexcept {
    const LaneMask ours = us_.to_move;
    const LaneMask theirs = them_.to_move;
    if (them_.failed != 0 || (ours | theirs) == 0) {
      return;
    }
    const QuietLanes<Board> quiet{select(ours, us_.discs, them_.discs), us_.discs | them_.discs,
                                  select(ours, them_.threats, us_.threats), empty_,
                                  select(ours, Word{us_.target}, Word{them_.target})};
    const Refutation<Board> refutation = refute_by_follow_up(geometry_, quiet);
    accept(us_, them_, refutation.lanes & ours, refutation.evidence);
    accept(them_, us_, refutation.lanes & theirs, refutation.evidence);
  }

  GRIDWIT_INLINE static void accept(Player& refuted, Player& follower, LaneMask lanes,
                                    const Evidence<Board>& evidence) noexcept {
    refuted.failed |= lanes;
    refuted.reach = select(lanes, refuted.reach | evidence.rival_reach, refuted.reach);
    follower.used_threats =
        select(lanes, follower.used_threats | evidence.prover_reach, follower.used_threats);
  }

  // Moves that force replies come first, as they leave the fewest positions to search, and those
  // that leave threats, the more so the sooner they can be played. A move under a threat of our own
  // throws it away. The weights were fitted to the node counts of random positions.
  [[nodiscard]] GRIDWIT_INLINE Word rank(const Board& moves) const noexcept {
    const Board open = playable(geometry_, us_.discs | them_.discs);
    const Board useful = us_.threats & ~(them_.threats << 1);
    const Word by_threats = useful.count() * 16 + (useful & (open << 1)).count() * 40 +
                            (useful & (open << 2)).count() * 15 +
                            (useful & (useful << 1)).count() * 16;
    const Word by_force = (question_.empty - empty_) * 20 + select(us_.to_move, Word{40}, Word{});
    const LaneMask wasteful = (moves & Board{question_.mover_threats >> 1}).any();
    return by_threats + by_force + select(wasteful, Word{}, Word{40});
  }

  GRIDWIT_INLINE void save(Children<G>& children, std::size_t first) const noexcept {
    const LaneMask open = lanes_ & ~(us_.failed | them_.failed);
    children.won |= ChildSet{them_.failed} << first;
    children.open |= ChildSet{open} << first;
    children.our_turn |= ChildSet{us_.to_move} << first;
    children.discs[us].store(first, us_.discs);
    children.discs[them].store(first, them_.discs);
    save_evidence(children.evidence[us], first, us_, them_);
    save_evidence(children.evidence[them], first, them_, us_);
    if (them_.failed != 0 || open == 0) {
      return;
    }
    children.threats[us].store(first, us_.threats);
    children.threats[them].store(first, them_.threats);
    children.empty.store(first, BitLanes<K, 1>{{empty_}});
    children.rank.store(first, BitLanes<K, 1>{{rank(children.moves.template load<K>(first))}});
    using Facts = BitLanes<K, FactLayout<G>::word_limit>;
    children.unmet[us].store(first, Facts{FactLayout<G>::unmet(geometry_, us_.discs)});
    children.unmet[them].store(first, Facts{FactLayout<G>::unmet(geometry_, them_.discs)});
  }

  GRIDWIT_INLINE static void save_evidence(Evidence<typename Children<G>::Boards>& evidence,
                                           std::size_t first, const Player& prover,
                                           const Player& rival) noexcept {
    const Board& used = prover.used_threats;
    evidence.rival_reach.store(first, rival.reach);
    evidence.prover_reach.store(first, select(used.any(), used | prover.discs, Board{}));
  }

  const G& geometry_;
  const Question<Scalar>& question_;
  Player us_;
  Player them_;
  Word empty_;
  LaneMask lanes_;
};

}  // namespace gridwit::connect4::detail
