// Compiles a component into a circuit that counts its layouts, by bucket elimination.
//
// A table covers some groups. Its rows are the distinct ways in which they add mines to the clues
// that are not yet eliminated, and each row has the node that counts the layouts behind it. Take
// groups a, b and c of one cell each, under clues P (a + b = 1) and Q (b + c = 1):
//
//     a:  P=0  1       b:  P=0 Q=0  1       joined, and held to P:  P=1 Q=0  x * 1
//         P=1  x           P=1 Q=1  x                               P=1 Q=1  1 * x
//
// P is now met in every row, so its column is dropped. The table goes on to Q's bucket, and is
// joined there with that of c. One row is left, with x * x + x * 1: the layouts {a, c} and {b}.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <gridwit/mines/detail/frontier/component.hpp>
#include <gridwit/mines/detail/frontier/nibbles.hpp>
#include <gridwit/mines/detail/frontier/tree_decomposition.hpp>
#include <gridwit/mines/detail/ranked.hpp>
#include <gridwit/mines/detail/work.hpp>

namespace gridwit::mines::detail {

class CircuitCompiler {
 public:
  /// Sets `part.compiled`, unless it is too tangled for the budget or has no layout.
  /// Returns a clue that cannot be met, or `no_cell`.
  [[nodiscard]] CellId compile(Component& part, Meter& meter) {
    if (!tree_.build(part, meter)) {
      return no_cell;
    }
    circuit_ = &part.circuit;
    meter_ = &meter;
    circuit_->clear();
    charged_ = 0;
    rows_.clear();
    make_buckets(part);
    for (Group& group : part.groups) {
      add_group(group);
    }
    for (int rank = buckets_.size(); rank-- > 0 && !meter.stopped();) {
      auto& bag = tree_.bags[rank];
      Table table = buckets_[rank].table;
      if (table.covered != 0 && table.size() == 0) {
        return part.clues[bag.clue].id;
      }
      if (rank > 0) {
        join(buckets_[bag.parent], without_slot(table, bag.shift));
      }
    }
    if (!meter.stopped()) {
      collect_roots(part, buckets_[0].table);
    }
    return no_cell;
  }

 private:
  struct Row {
    Nibbles mines;
    NodeId node;
  };

  struct Table {
    /// Its range of `rows_`.
    int begin = 0, end = 0;
    /// The cells that it covers around each clue. Zero for no table.
    Nibbles covered = 0;

    int size() const { return end - begin; }
  };

  /// The join of the tables that have reached one bag, and the bounds of that bag's clues.
  struct Bucket {
    Table table;
    ClueBounds bounds;
  };

  /// The nodes of two rows that can stand together, and the sum of their counts.
  struct Match {
    Nibbles mines;
    NodeId left, right;
  };

  void make_buckets(const Component& part) {
    buckets_.clear();
    for (auto& bag : tree_.bags) {
      ClueBounds bounds;
      bounds.add(part.clues[bag.clue], bag.shift);
      for (int rank : bag.others) {
        auto& other = tree_.bags[rank];
        bounds.add(part.clues[other.clue], other.shift);
      }
      buckets_.push_back({{}, bounds});
    }
  }

  /// Gives a group its leaves, and a table with a row for each number of mines that it can hold.
  void add_group(Group& group) {
    Nibbles one_cell = 0;
    for (int clue : group.clues) {
      one_cell |= in_slot(1, tree_.shift_of(clue));
    }
    Bucket& bucket = buckets_[tree_.entry_of(group)];
    Nibbles covered = one_cell * in_slot(group.cells.size(), 0);
    int first_row = rows_.size();
    group.first_leaf = circuit_->node_count();
    Nibbles counts = 0;
    for (int mines = 0; mines <= group.cells.size(); ++mines, counts += one_cell) {
      NodeId leaf = circuit_->add_node({mines, mines});
      if (bucket.bounds.allows(counts, covered)) {
        rows_.push_back({counts, leaf});
      }
    }
    circuit_->seal();
    join(bucket, {first_row, rows_.size(), covered});
  }

  /// Drops a clue whose cells are all covered. Its count is then the same in every row.
  Table without_slot(Table table, int shift) {
    for (int row = table.begin; row < table.end; ++row) {
      rows_[row].mines &= ~slot_mask(shift);
    }
    table.covered &= ~slot_mask(shift);
    return table;
  }

  void join(Bucket& bucket, Table table) {
    Table held = bucket.table;
    if (held.covered == 0) {
      bucket.table = table;
      return;
    }
    bool is_longer = held.size() > table.size();
    find_matches(is_longer ? held : table, is_longer ? table : held, bucket.bounds);
    int first_row = rows_.size();
    if (!meter_->stopped()) {
      merge_matches();
    }
    bucket.table = {first_row, rows_.size(), held.covered + table.covered};
    spend(*meter_, circuit_->cost() - charged_);
    charged_ = circuit_->cost();
  }

  /// A clue that the join completes allows a row just one count in its partner. So the shorter
  /// table is sorted by the counts of such clues, and a row's partners are found by binary search.
  void find_matches(Table longer, Table shorter, ClueBounds bounds) {
    constexpr int worth_sorting = 12;
    Nibbles covered = longer.covered + shorter.covered;
    auto completed = shorter.size() < worth_sorting ? 0 : bounds.completed_by(covered);
    partners_.clear();
    for (int row = shorter.begin; row < shorter.end; ++row) {
      partners_.push_back({rows_[row].mines & completed, row});
    }
    if (completed != 0) {
      sort_ascending(partners_);
    }
    matches_.clear();
    for (int row = longer.begin; row < longer.end; ++row) {
      Row left = rows_[row];
      Nibbles wanted = (bounds.needs() & completed) - (left.mines & completed);
      Ranked* first = partners_.begin();
      if (completed != 0) {
        first = std::lower_bound(first, partners_.end(), Ranked{wanted, 0});
      }
      Steps steps = 0;
      for (; first != partners_.end() && first->key == wanted; ++first, steps += 2) {
        Row right = rows_[first->item];
        if (bounds.allows(left.mines + right.mines, covered)) {
          matches_.push_back({left.mines + right.mines, left.node, right.node});
          steps += 256;
        }
      }
      if (!spend(*meter_, steps)) {
        return;
      }
    }
  }

  /// Makes a row for each distinct sum among the matches, through a hash table of rows with
  /// Fibonacci hashing and linear probing. It is under half full, and -1 marks a free place.
  void merge_matches() {
    int bits = 32 - std::countl_zero(2 * static_cast<unsigned>(matches_.size()) + 1);
    hashed_.assign(Index{1} << bits, -1);
    for (Match match : matches_) {
      int* row = &hashed_[static_cast<Index>(match.mines * 0x9E3779B97F4A7C15 >> (64 - bits))];
      while (*row >= 0 && rows_[*row].mines != match.mines) {
        row = row + 1 == hashed_.end() ? hashed_.begin() : row + 1;
      }
      if (*row < 0) {
        *row = rows_.size();
        rows_.push_back({match.mines, circuit_->add_node()});
      }
      circuit_->add({rows_[*row].node, match.left, match.right});
    }
    circuit_->seal();
  }

  /// The last table has one row, or one for each answer to the query, whose slot is the lowest.
  void collect_roots(Component& part, Table last) {
    part.roots.fill(no_node);
    for (int row = last.begin; row < last.end; ++row) {
      part.roots[part.has_query() ? rows_[row].mines & 0xF : 0] = rows_[row].node;
    }
    if (part.groups.empty()) {  // a query with no cells has one layout: an empty product
      part.roots[0] = circuit_->multiply_all();
    }
    part.root_id = part.roots[0];
    part.compiled = true;
  }

  TreeDecomposition tree_;
  Circuit* circuit_ = nullptr;
  Meter* meter_ = nullptr;
  /// The part of the circuit's cost that has been spent.
  Steps charged_ = 0;
  /// By rank.
  PodVector<Bucket> buckets_;
  PodVector<Row> rows_;
  PodVector<Ranked> partners_;
  PodVector<Match> matches_;
  /// The hash table of `merge_matches`.
  PodVector<int> hashed_;
};

}  // namespace gridwit::mines::detail
