// One thread's depth-first search for the answer to one question: does the mover reach a score?
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <gridwit/connect4/detail/solver/node.hpp>
#include <gridwit/connect4/detail/solver/team.hpp>
#include <gridwit/connect4/evaluation.hpp>
#include <gridwit/detail/watch.hpp>
#include <optional>
#include <vector>

namespace gridwit::connect4::detail {

template <Geometry G>
using Guide = std::function<int(const Situation<G>&)>;

/// What all of a solver's searches work with.
template <Geometry G>
struct Equipment {
  [[no_unique_address]] G geometry;
  Expander<G> expand;
  ProofTable<G> table;
  Guide<G> guide{};
};

template <Geometry G>
class Search {
  using Board = typename G::Board;
  using Facts = typename FactLayout<G>::Facts;
  using Table = ProofTable<G>;
  using Bucket = typename Table::Bucket;
  using Query = typename Table::Query;

 public:
  struct Result {
    std::optional<Prover> prover;  ///< none if the search was stopped
    Board move;                    ///< one that reaches the target, if the mover is the prover
  };

  /// Without a `team` it searches alone. It stops after about `node_limit` nodes.
  Search(Equipment<G>& equipment, Watch& watch, Team* team, std::uint64_t node_limit)
      : geometry_(equipment.geometry),
        table_(equipment.table),
        expand_(equipment.expand),
        guide_(equipment.guide),
        watch_(watch),
        team_(team),
        node_limit_(node_limit) {}

  /// Precondition: `moves` are the question's safe moves, and there is at least one.
  Result run(const Question<Board>& question, const Board& moves) {
    Facts proof;
    const std::optional<Prover> prover = search(question, moves, proof);
    watch_.advance(nodes_ % check_interval);
    return {prover, winning_move_};
  }

 private:
  static constexpr std::uint64_t check_interval = 128;
  // Nearer the end, a subtree is too small to repay a guide's advice, or a word with other threads.
  static constexpr int guided_horizon = 22;
  static constexpr int shared_horizon = 21;
  static constexpr int tableless_horizon = 5;

  // A position on the way from the root that other threads may be working on too.
  struct Shared {
    Bucket bucket;
    const Query* query;
  };

  // The plies until the side that has to win runs out of time for the target.
  GRIDWIT_INLINE static int horizon(const Question<Board>& question) noexcept {
    return question.empty - 2 * (question.target > 0 ? question.target - 1 : -question.target);
  }

  std::optional<Prover> search(const Question<Board>& question, const Board& moves, Facts& proof) {
    if (++nodes_ % check_interval == 0 && must_unwind()) {
      return std::nullopt;
    }
    // Step 1. A rule may decide a move for us.
    Node<G> node(geometry_, question, moves, expand_);
    if (node.won() != 0) {
      proof = {};
      return succeed(node, first_of(node.won()), proof);
    }

    if (horizon(question) <= tableless_horizon) {
      return finish(node, proof);
    }

    // Step 2. So may the table. All the buckets load at once.
    std::array<Bucket, G::column_limit> buckets;
    for (ChildSet left = node.open(); left != 0; left &= left - 1) {
      buckets[first_of(left)] = table_.bucket_for(node.occupied(first_of(left)));
    }
    std::array<std::uint64_t, G::column_limit> versions;
    ChildSet open = node.open();
    for (ChildSet left = open; left != 0; left &= left - 1) {
      const std::size_t child = first_of(left);
      versions[child] = Table::version_of(buckets[child]);
      if (const auto prover = table_.find(buckets[child], node.query(child), proof)) {
        if (node.is_us(child, *prover)) {
          return succeed(node, child, proof);
        }
        node.note_failure(child, proof);
        open ^= only(child);
      }
    }

    // Step 3. Search the rest, best first. What one proves often settles the next.
    if (guide_ && horizon(question) >= guided_horizon && (open & (open - 1)) != 0) {
      consult_guide(node, open);
    }
    const bool shared = team_ != nullptr && horizon(question) >= shared_horizon;
    for (bool first = true; open != 0; first = false) {
      const std::size_t child = shared && !first ? pick_shared(node, open) : node.best_of(open);
      open ^= only(child);
      const Query query = node.query(child);
      const bool news = Table::version_of(buckets[child]) != versions[child];
      auto prover = news ? table_.find(buckets[child], query, proof) : std::nullopt;
      if (!prover) {
        prover = shared ? descend_shared(node.question(child), buckets[child], query, proof)
                        : descend(node.question(child), buckets[child], query, proof);
      }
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

  // The last few plies, which are quicker to search than to look up.
  GRIDWIT_INLINE std::optional<Prover> finish(Node<G>& node, Facts& proof) {
    for (ChildSet open = node.open(); open != 0;) {
      const std::size_t child = node.best_of(open);
      open ^= only(child);
      const std::optional<Prover> prover = search(node.question(child), proof);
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

  // Below the root, no threat is playable.
  GRIDWIT_INLINE std::optional<Prover> search(const Question<Board>& question, Facts& proof) {
    const Board moves = playable(geometry_, question.occupied) & ~(question.opponent_threats >> 1);
    return search(question, moves, proof);
  }

  GRIDWIT_INLINE Prover succeed(const Node<G>& node, std::size_t child, Facts& proof) noexcept {
    winning_move_ = node.move(child);
    node.prove_by(child, proof);
    return Prover::mover;
  }

  GRIDWIT_INLINE std::optional<Prover> descend(const Question<Board>& question, Bucket bucket,
                                               const Query& query, Facts& proof) {
    const std::uint64_t start = nodes_;
    const std::optional<Prover> prover = search(question, proof);
    if (prover) {
      table_.store(bucket, query, *prover, proof, nodes_ - start,
                   team_ != nullptr ? Writers::many : Writers::one);
    }
    return prover;
  }

  // The advice only shifts the ranks. Similar positions that try the same move reach the same
  // column heights and share proofs, which is worth more than the best move in each.
  GRIDWIT_NOINLINE void consult_guide(Node<G>& node, ChildSet open) {
    for (; open != 0; open &= open - 1) {
      const std::size_t child = first_of(open);
      const Question<Board> next = node.question(child);
      const int estimate =
          std::clamp(guide_({next.mover, next.mover ^ next.occupied, next.mover_threats,
                             next.opponent_threats, next.empty}),
                     -max_estimate, max_estimate);
      const int ours = node.is_us(child, Prover::mover) ? estimate : -estimate;
      node.promote(child, (max_estimate + ours) * 3 / 10);
    }
  }

  // The best child that no other thread is working on, or else the best.
  std::size_t pick_shared(const Node<G>& node, ChildSet open) const {
    ChildSet idle = 0;
    for (ChildSet left = open; left != 0; left &= left - 1) {
      const Team::Slot& workers = team_->slot_for(node.occupied(first_of(left)));
      idle |= workers.load(std::memory_order_relaxed) == 0 ? only(first_of(left)) : 0;
    }
    return node.best_of(idle != 0 ? idle : open);
  }

  GRIDWIT_NOINLINE std::optional<Prover> descend_shared(const Question<Board>& question,
                                                        Bucket bucket, const Query& query,
                                                        Facts& proof) {
    Team::Slot& workers = team_->slot_for(question.occupied);
    path_.push_back({bucket, &query});
    workers.fetch_add(1, std::memory_order_relaxed);
    std::optional<Prover> prover = descend(question, bucket, query, proof);
    workers.fetch_sub(1, std::memory_order_relaxed);
    path_.pop_back();
    if (!prover && overtaken_.query == &query) {
      prover = overtaken_.prover;
      proof = overtaken_.proof;
      overtaken_.query = nullptr;
    }
    return prover;
  }

  // Whether a limit is reached, or another thread has settled a position on our path.
  GRIDWIT_NOINLINE bool must_unwind() {
    if (team_ == nullptr) {
      table_.count_nodes(check_interval);
    }
    if (!watch_.advance(check_interval) || nodes_ >= node_limit_ ||
        (team_ != nullptr && team_->dismissed())) {
      return true;
    }
    for (const Shared& step : path_) {
      if (const auto prover = table_.find(step.bucket, *step.query, overtaken_.proof)) {
        overtaken_.query = step.query;
        overtaken_.prover = *prover;
        return true;
      }
    }
    return false;
  }

  [[no_unique_address]] G geometry_;
  Table& table_;
  Expander<G> expand_;
  Guide<G> guide_;  // a copy of our own
  Watch& watch_;
  Team* team_;
  std::uint64_t node_limit_;
  std::uint64_t nodes_ = 0;
  Board winning_move_;
  std::vector<Shared> path_;
  struct {
    const Query* query = nullptr;
    Prover prover{};
    Facts proof{};
  } overtaken_;
};

}  // namespace gridwit::connect4::detail
