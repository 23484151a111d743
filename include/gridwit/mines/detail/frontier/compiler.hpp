// Turns a component into a circuit that counts its layouts, by dynamic programming over a plan.
//
// A table covers some groups. Its rows are the ways in which they can add mines to the clues that
// are still open, and each row is a node of the circuit. Joining two tables adds their keys.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <gridwit/mines/detail/frontier/board.hpp>
#include <gridwit/mines/detail/frontier/budget.hpp>
#include <gridwit/mines/detail/frontier/component.hpp>
#include <gridwit/mines/detail/frontier/plan.hpp>
#include <span>
#include <utility>
#include <vector>

namespace gridwit::mines::detail {

class Compiler {
 public:
  /// Sets `component.counted` unless it is too tangled for the budget.
  /// Throws an `InputError` if its clues contradict each other.
  void compile(const Board& board, Component& component, Budget& budget) {
    if (!plan_.make(component, budget)) {
      return;
    }
    circuit_ = &component.circuit;
    budget_ = &budget;
    circuit_->clear();
    charged_ = 0;
    rows_.clear();
    prepare_buckets(component);
    for (Group& group : component.groups) {
      enter(group);
    }
    for (std::size_t rank = buckets_.size(); rank-- > 0 && !budget.exhausted();) {
      const Plan::Step& step = plan_.steps()[rank];
      const Table table = buckets_[rank].table;
      if (table.cells != 0 && table.begin == table.end) {
        board.throw_contradiction(component.clues[step.clue].spot);
      }
      if (rank > 0) {
        add_to_bucket(step.parent, without(table, step.shift));
      }
    }
    if (!budget.exhausted()) {
      collect_roots(component);
    }
  }

 private:
  /// Sixteen sums of four bits, one for each clue of a bag. No sum passes eight.
  using Sums = std::uint64_t;

  struct Row {
    Sums mines;
    NodeId node;
  };

  struct Table {
    /// Its range of `rows_`.
    std::size_t begin = 0;
    std::size_t end = 0;
    /// The cells that it covers around each clue. Zero for no table.
    Sums cells = 0;
  };

  /// The product of the tables that have reached one step, and the clues that bind there.
  struct Bucket {
    Table table;
    Sums cells = 0;
    /// Added to a sum, these carry into its top bit when it has too many mines or safe cells.
    Sums mine_bias = 0;
    Sums safe_bias = 0;
    Sums top_bits = 0;

    [[nodiscard]] bool allows(Sums mines, Sums covered) const noexcept {
      return (((mines + mine_bias) | (covered - mines + safe_bias)) & top_bits) == 0;
    }
  };

  struct Pair {
    Sums mines;
    NodeId left;
    NodeId right;
  };

  void prepare_buckets(const Component& component) {
    const auto& steps = plan_.steps();
    buckets_.assign(steps.size(), {});
    for (std::size_t rank = 0; rank < steps.size(); ++rank) {
      const auto bind = [&, &bucket = buckets_[rank]](const Plan::Step& step) {
        const Clue& clue = component.clues[step.clue];
        if (clue.need != Clue::question) {
          bucket.cells |= Sums{clue.cell_count} << step.shift;
          bucket.mine_bias |= static_cast<Sums>(7 - clue.need) << step.shift;
          bucket.safe_bias |= static_cast<Sums>(7 - (clue.cell_count - clue.need)) << step.shift;
          bucket.top_bits |= Sums{8} << step.shift;
        }
      };
      bind(steps[rank]);
      for (const std::uint32_t other : steps[rank].bag()) {
        bind(steps[other]);
      }
    }
  }

  void enter(Group& group) {
    Sums one_each = 0;
    for (const std::uint32_t clue : group.clues) {
      one_each |= Sums{1} << plan_.steps()[plan_.rank_of(clue)].shift;
    }
    const std::uint32_t rank = plan_.entry_of(group);
    Table table{rows_.size(), 0, one_each * group.cells.size()};
    group.first_leaf = static_cast<NodeId>(circuit_->nodes());
    for (std::uint32_t mines = 0; mines <= group.cells.size(); ++mines) {
      const NodeId leaf = circuit_->add_node({.low = mines, .high = mines});
      if (buckets_[rank].allows(one_each * mines, table.cells)) {
        rows_.push_back({one_each * mines, leaf});
      }
    }
    table.end = rows_.size();
    circuit_->seal();
    add_to_bucket(rank, table);
  }

  /// Drops a clue whose cells are all covered. Its sum is then the same in every row.
  Table without(Table table, unsigned shift) noexcept {
    const Sums keep = ~(Sums{0xF} << shift);
    for (Row& row : rows_of(table)) {
      row.mines &= keep;
    }
    table.cells &= keep;
    return table;
  }

  void add_to_bucket(std::uint32_t rank, const Table& table) {
    Bucket& bucket = buckets_[rank];
    if (bucket.table.cells == 0) {
      bucket.table = table;
      return;
    }
    const Sums covered = bucket.table.cells + table.cells;
    const bool ours_is_larger = rows_of(bucket.table).size() > rows_of(table).size();
    pair_up(ours_is_larger ? bucket.table : table, ours_is_larger ? table : bucket.table, bucket);
    bucket.table = {rows_.size(), 0, covered};
    if (!budget_->exhausted()) {
      merge_pairs();
    }
    bucket.table.end = rows_.size();
    budget_->spend(circuit_->cost() - std::exchange(charged_, circuit_->cost()));
  }

  /// Lists the pairs of rows that can stand together.
  void pair_up(const Table& large, const Table& small, const Bucket& bucket) {
    constexpr std::size_t worth_sorting = 12;
    const Sums covered = large.cells + small.cells;
    const std::span<Row> candidates = rows_of(small);
    Row* const first = candidates.data();
    Row* const last = first + candidates.size();
    // A clue that the join completes allows just one partner sum, which sorting finds.
    const Sums completed = candidates.size() < worth_sorting ? 0 : completed_by(bucket, covered);
    const auto completed_part = [completed](const Row& row) { return row.mines & completed; };
    if (completed != 0) {
      std::sort(first, last, [&](const Row& a, const Row& b) {
        return completed_part(a) != completed_part(b) ? completed_part(a) < completed_part(b)
                                                      : a.node < b.node;
      });
    }
    const Sums needs = (0x7777'7777'7777'7777 - bucket.mine_bias) & completed;
    pairs_.clear();
    for (const Row& left : rows_of(large)) {
      std::span<const Row> partners = candidates;
      if (completed != 0) {
        const Sums wanted = needs - completed_part(left);
        const auto is_below = [&](const Row& row) { return completed_part(row) < wanted; };
        const auto is_wanted = [&](const Row& row) { return completed_part(row) == wanted; };
        Row* const start = std::partition_point(first, last, is_below);
        partners = {start, std::partition_point(start, last, is_wanted)};
      }
      const std::size_t before = pairs_.size();
      for (const Row& right : partners) {
        if (bucket.allows(left.mines + right.mines, covered)) {
          pairs_.push_back({left.mines + right.mines, left.node, right.node});
        }
      }
      if (!budget_->spend(2 * partners.size() + 256 * (pairs_.size() - before))) {
        return;
      }
    }
  }

  [[nodiscard]] static Sums completed_by(const Bucket& bucket, Sums covered) noexcept {
    Sums completed = 0;
    for (Sums place = 0xF; place != 0; place <<= 4U) {
      if ((bucket.top_bits & place) != 0 && (covered & place) == (bucket.cells & place)) {
        completed |= place;
      }
    }
    return completed;
  }

  /// Makes a row for each distinct key among the pairs.
  void merge_pairs() {
    const std::size_t first_row = rows_.size();
    const auto bits = static_cast<unsigned>(std::bit_width(2 * pairs_.size() + 1));
    slots_.assign(std::size_t{1} << bits, 0);  // a row's number from one, or zero
    for (const Pair& pair : pairs_) {
      std::size_t slot = pair.mines * 0x9E37'79B9'7F4A'7C15 >> (64 - bits);
      while (slots_[slot] != 0 && rows_[first_row + slots_[slot] - 1].mines != pair.mines) {
        slot = (slot + 1) & (slots_.size() - 1);
      }
      if (slots_[slot] == 0) {
        rows_.push_back({pair.mines, circuit_->add_node()});
        slots_[slot] = static_cast<std::uint32_t>(rows_.size() - first_row);
      }
      circuit_->add_product(rows_[first_row + slots_[slot] - 1].node, pair.left, pair.right);
    }
    circuit_->seal();
  }

  void collect_roots(Component& component) {
    const bool asks = component.clues[0].need == Clue::question;
    component.roots = {};
    for (const Row& row : rows_of(buckets_[0].table)) {
      component.roots[asks ? row.mines : 0] = row.node;
    }
    if (component.groups.empty()) {
      component.roots[0] = circuit_->add_node({.low = 0, .high = 0});
      circuit_->seal();
    }
    component.counted = true;
  }

  [[nodiscard]] std::span<Row> rows_of(const Table& table) noexcept {
    return std::span(rows_).subspan(table.begin, table.end - table.begin);
  }

  Plan plan_;
  Circuit* circuit_ = nullptr;
  Budget* budget_ = nullptr;
  std::uint64_t charged_ = 0;
  std::vector<Bucket> buckets_;
  std::vector<Row> rows_;
  std::vector<Pair> pairs_;
  std::vector<std::uint32_t> slots_;
};

}  // namespace gridwit::mines::detail
