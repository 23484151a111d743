// One thread's null-window search. It settles one goal: does the mover reach a score?
#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <gridwit/connect4/detail/solver/abdada.hpp>
#include <gridwit/connect4/detail/solver/node.hpp>
#include <gridwit/detail/budget.hpp>
#include <optional>
#include <vector>

namespace gridwit::connect4::detail {

/// Adds to the ranks of some of a node's children; see guide.hpp.
template <Geometry G>
using Guide = std::function<void(Node<G>&, ChildSet)>;

struct Archives;
template <Geometry G>
class Search;

/// What all of a solver's searches work with.
template <Geometry G>
struct SharedState {
  G geometry;
  Dispatcher<G> dispatch;
  ProofTable<G> table;
  const RankWeights* weights = &fitted_weights;
  Guide<G> guide{};
  /// Stands in for the search of a child; see book/archive.hpp.
  std::function<std::optional<Prover>(Search<G>&, const Goal<typename G::Board>&, Facts<G>&)>
      archive{};
};

template <Geometry G>
class Search {
  using Board = typename G::Board;
  using Proof = Facts<G>;
  using Table = ProofTable<G>;
  /// Nothing if the search was stopped.
  using Answer = std::optional<Prover>;
  using Bucket = typename Table::Bucket;
  using Probe = typename Table::Probe;

 public:
  struct Result {
    Answer prover;
    Board move;  ///< one that reaches the target, if the mover is the prover
  };

  /// Without `abdada` it searches alone. It stops after `node_limit` nodes. `thread` picks its own
  /// part of the table.
  Search(SharedState<G>& shared, Budget& budget, Abdada* abdada, std::uint64_t node_limit,
         int thread = 0)
      : shared_(shared),
        thread_(static_cast<std::size_t>(thread)),
        guide_(shared.guide),
        meter_(budget, {check_interval, node_limit, abdada != nullptr ? &abdada->done : nullptr}),
        abdada_(abdada) {}

  /// `moves` are the goal's safe moves.
  Result run(const Goal<Board>& goal, const Board& moves) {
    assert(moves.any());
    Proof proof;
    const Answer prover = search(goal, moves, proof);
    meter_.charge();
    return {prover, winning_move_};
  }

 private:
  friend struct Archives;

  static constexpr std::uint64_t check_interval = 128;
  // Below these horizons, a subtree is too small to repay asking the guide, marking it for the
  // other threads, or a place in the common part of the table.
  static constexpr int guided_horizon = 22;
  static constexpr int shared_horizon = 19;
  static constexpr int common_horizon = 13;

  // A position on the way from the root that other threads may be working on too.
  struct PathStep {
    Bucket bucket;
    const Probe* probe;
  };

  Answer search(const Goal<Board>& goal, const Board& moves, Proof& proof) {
    if (meter_.count(1) && must_unwind()) {
      return std::nullopt;
    }
    // Step 1. A rule may decide a move for us.
    Node<G> node(shared_.geometry, goal, moves, shared_.dispatch);
    if (node.won() != 0) {
      proof = {};
      return succeed(node, first_of(node.won()), proof);
    }

    // Step 2. So may the table: an enhanced transposition cutoff. All the buckets load at once.
    ChildSet open = node.open();
    const int dear_plies = horizon(goal) - common_horizon;
    Bucket buckets[G::column_limit];
    for (ChildSet left = open; left != 0; left &= left - 1) {
      const std::size_t child = first_of(left);
      const bool dear = node.plies_to(child) <= dear_plies;
      buckets[child] = shared_.table.bucket_for(node.occupied(child), dear ? everyone : thread_);
    }
    const bool ranks_early = dear_plies > 0;  // Those of the common part are slow to come.
    if (ranks_early) {
      node.rank(shared_.dispatch, shared_.weights);
    }
    for (ChildSet left = open; left != 0; left &= left - 1) {
      const std::size_t child = first_of(left);
      if (const auto prover = shared_.table.find(buckets[child], node.probe(child), proof)) {
        if (node.is_us(child, *prover)) {
          return succeed(node, child, proof);
        }
        node.note_failure(child, proof);
        open ^= only(child);
      }
    }

    // Step 3. Search the rest, best first.
    if ((open & (open - 1)) != 0) {
      if (!ranks_early) {
        node.rank(shared_.dispatch, shared_.weights);
      }
      if (guide_ && horizon(goal) >= guided_horizon) {
        guide_(node, open);
      }
    }
    const bool shared = abdada_ != nullptr && horizon(goal) >= shared_horizon;
    for (bool first = true; open != 0; first = false) {
      const std::size_t child = shared && !first ? pick_shared(node, open) : node.best_of(open);
      open ^= only(child);
      const Answer prover = settle(node, child, buckets[child], shared, proof);
      if (!prover) {
        return std::nullopt;
      }
      if (node.is_us(child, *prover)) {
        return succeed(node, child, proof);
      }
      node.note_failure(child, proof);
    }
    proof = node.refutation();
    return Prover::opponent;
  }

  // Searches a child, and stores the answer.
  GRIDWIT_INLINE Answer settle(const Node<G>& node, std::size_t child, Bucket bucket, bool shared,
                               Proof& proof) {
    const Goal<Board> goal = node.goal(child);
    const Probe probe = node.probe(child);
    if (shared) {
      path_.push_back({bucket, &probe});
      ++abdada_->slot_for(goal.occupied);
    }
    // Another thread may store the answer before we start, or call us back here when it does.
    Answer prover = shared ? look_up(path_.back(), proof) : std::nullopt;
    if (!prover) {
      const std::uint64_t start = meter_.spent();
      prover = shared_.archive ? shared_.archive(*this, goal, proof) : search(goal, proof);
      if (prover) {
        shared_.table.store(bucket, probe, *prover, proof, meter_.spent() - start);
      } else if (shared) {
        prover = look_up(path_.back(), proof);
      }
    }
    if (shared) {
      --abdada_->slot_for(goal.occupied);
      path_.pop_back();
    }
    return prover;
  }

  GRIDWIT_NOINLINE Answer look_up(const PathStep& step, Proof& proof) const {
    return shared_.table.find(step.bucket, *step.probe, proof);
  }

  // Below the root, no threat is playable.
  GRIDWIT_INLINE Answer search(const Goal<Board>& goal, Proof& proof) {
    const Board moves = playable(shared_.geometry, goal.occupied) & ~(goal.opponent_threats >> 1);
    return search(goal, moves, proof);
  }

  GRIDWIT_INLINE Prover succeed(const Node<G>& node, std::size_t child, Proof& proof) {
    winning_move_ = node.move(child);
    proof = node.proof_by(child, proof);
    return Prover::mover;
  }

  // The best child that no other thread is working on, or else the best.
  std::size_t pick_shared(const Node<G>& node, ChildSet open) const {
    ChildSet idle = 0;
    for (ChildSet left = open; left != 0; left &= left - 1) {
      const std::size_t child = first_of(left);
      idle |= abdada_->slot_for(node.occupied(child)) == 0 ? only(child) : 0;
    }
    return node.best_of(idle != 0 ? idle : open);
  }

  // Whether a limit is reached, or another thread has settled a position on our path.
  GRIDWIT_NOINLINE bool must_unwind() {
    if (abdada_ == nullptr) {
      shared_.table.make_room_for(meter_.spent());
    }
    Proof proof;
    return !meter_.charge() || std::ranges::any_of(path_, [&](const PathStep& step) {
      return look_up(step, proof).has_value();
    });
  }

  SharedState<G>& shared_;
  std::size_t thread_;
  Guide<G> guide_;  // a copy for this thread, as an evaluation may keep a cache
  Meter meter_;
  Abdada* abdada_;
  Board winning_move_;
  std::vector<PathStep> path_;
};

}  // namespace gridwit::connect4::detail
