// One thread's null-window search. It settles one goal: does the mover reach a score?
#pragma once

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
  Expander<G> expand;
  ProofTable<G> table;
  Guide<G> guide{};
  /// Stands in for the search of a child; see book/archive.hpp.
  std::function<std::optional<Prover>(Search<G>&, const Goal<typename G::Board>&,
                                      typename FactLayout<G>::Facts&)>
      archive{};
};

template <Geometry G>
class Search {
  using Board = typename G::Board;
  using Facts = typename FactLayout<G>::Facts;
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

  /// Without `abdada` it searches alone. It stops after `node_limit` nodes.
  Search(SharedState<G>& shared, Budget& budget, Abdada* abdada, std::uint64_t node_limit, int thread = 0)
      : geometry_(shared.geometry),
        table_(shared.table),
        thread_(static_cast<std::size_t>(thread)),
        expand_(shared.expand),
        guide_(shared.guide),
        archive_(shared.archive),
        meter_(budget, {check_interval, node_limit, abdada != nullptr ? &abdada->done : nullptr}),
        abdada_(abdada) {}

  /// `moves` are the goal's safe moves.
  Result run(const Goal<Board>& goal, const Board& moves) {
    assert(moves.any());
    Facts proof;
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
  static constexpr int shared_horizon = 21;
  static constexpr int common_horizon = 13;
  // The last few plies are quicker to search than to look up.
  static constexpr int tableless_horizon = 5;

  // A position on the way from the root that other threads may be working on too.
  struct PathStep {
    Bucket bucket;
    const Probe* probe;
  };

  // The plies until the side that has to win runs out of time for the target.
  static int horizon(const Goal<Board>& goal) {
    return goal.empty - 2 * (goal.target > 0 ? goal.target - 1 : -goal.target);
  }

  Answer search(const Goal<Board>& goal, const Board& moves, Facts& proof) {
    if (meter_.count(1) && must_unwind()) {
      return std::nullopt;
    }
    // Step 1. A rule may decide a move for us.
    Node<G> node(geometry_, goal, moves, expand_);
    if (node.won() != 0) {
      proof = {};
      return succeed(node, first_of(node.won()), proof);
    }

    // Step 2. So may the table: an enhanced transposition cutoff. All the buckets load at once.
    ChildSet open = node.open();
    const bool tabled = horizon(goal) > tableless_horizon;
    Bucket buckets[G::column_limit];
    if (tabled) {
      for (ChildSet left = open; left != 0; left &= left - 1) {
        const std::size_t child = first_of(left);
        const bool dear = horizon(node.goal(child)) >= common_horizon;
        buckets[child] = table_.bucket_for(node.occupied(child), dear ? everyone : thread_);
      }
      for (ChildSet left = open; left != 0; left &= left - 1) {
        const std::size_t child = first_of(left);
        if (const auto prover = table_.find(buckets[child], node.probe(child), proof)) {
          if (node.is_us(child, *prover)) {
            return succeed(node, child, proof);
          }
          node.note_failure(child, proof);
          open ^= only(child);
        }
      }
    }

    // Step 3. Search the rest, best first.
    if ((open & (open - 1)) != 0) {
      node.rank(expand_);
      if (guide_ && horizon(goal) >= guided_horizon) {
        guide_(node, open);
      }
    }
    const bool shared = abdada_ != nullptr && horizon(goal) >= shared_horizon;
    for (bool first = true; open != 0; first = false) {
      const std::size_t child = shared && !first ? pick_shared(node, open) : node.best_of(open);
      open ^= only(child);
      const Answer prover =
          tabled ? settle(node, child, buckets[child], shared, proof)
                 : search(node.goal(child), proof);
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
  GRIDWIT_INLINE Answer settle(const Node<G>& node, std::size_t child, Bucket bucket,
                               bool shared, Facts& proof) {
    const Probe probe = node.probe(child);
    // Another thread may have got here since we looked.
    if (const auto prover = shared ? table_.find(bucket, probe, proof) : std::nullopt) {
      return prover;
    }
    const Goal<Board> goal = node.goal(child);
    const std::uint64_t start = meter_.spent();
    Abdada::Slot* const workers = shared ? &abdada_->slot_for(goal.occupied) : nullptr;
    if (shared) {
      path_.push_back({bucket, &probe});
      ++*workers;
    }
    Answer prover = archive_ ? archive_(*this, goal, proof) : search(goal, proof);
    if (prover) {
      table_.store(bucket, probe, *prover, proof, meter_.spent() - start,
                   abdada_ != nullptr && horizon(goal) >= common_horizon ? Writers::many : Writers::one);
    }
    if (shared) {
      --*workers;
      path_.pop_back();
      // We were called back to here, because another thread has stored the answer.
      if (!prover && overtaken_.probe == &probe) {
        prover = overtaken_.prover;
        proof = overtaken_.proof;
        overtaken_.probe = nullptr;
      }
    }
    return prover;
  }

  // Below the root, no threat is playable.
  GRIDWIT_INLINE Answer search(const Goal<Board>& goal, Facts& proof) {
    const Board moves = playable(geometry_, goal.occupied) & ~(goal.opponent_threats >> 1);
    return search(goal, moves, proof);
  }

  GRIDWIT_INLINE Prover succeed(const Node<G>& node, std::size_t child, Facts& proof) {
    winning_move_ = node.move(child);
    node.prove_by(child, proof);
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
      table_.count_nodes(check_interval);
    }
    if (!meter_.charge()) {
      return true;
    }
    for (const PathStep& step : path_) {
      if (const auto prover = table_.find(step.bucket, *step.probe, overtaken_.proof)) {
        overtaken_.probe = step.probe;
        overtaken_.prover = *prover;
        return true;
      }
    }
    return false;
  }

  G geometry_;
  Table& table_;
  std::size_t thread_;
  Expander<G> expand_;
  Guide<G> guide_;  // a copy for this thread, as an evaluation may keep a cache
  const decltype(SharedState<G>::archive)& archive_;
  Meter meter_;
  Abdada* abdada_;
  Board winning_move_;
  std::vector<PathStep> path_;
  // The position on our path that another thread has settled, while we unwind to it.
  struct {
    const Probe* probe = nullptr;
    Prover prover{};
    Facts proof{};
  } overtaken_;
};

}  // namespace gridwit::connect4::detail
