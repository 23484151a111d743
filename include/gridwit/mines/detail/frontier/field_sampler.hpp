// Draws fields uniformly from those that fit a board, by walking down the circuits that counted
// them. At each sum it takes one term, with a chance in proportion to that term's count.
#pragma once

#include <gridwit/core/random.hpp>
#include <gridwit/mines/detail/board.hpp>
#include <gridwit/mines/detail/frontier/field_counter.hpp>
#include <gridwit/mines/field.hpp>
#include <utility>

namespace gridwit::mines::detail {

class FieldSampler {
 public:
  /// All three must outlive it. Precondition: the last thing that `counter` did was to count the
  /// fields of `board`, exactly.
  FieldSampler(const Board& board, const FieldCounter& counter, Random& random)
      : board_(board), counter_(counter), random_(random) {}

  [[nodiscard]] Field draw() {
    Field field(board_.size());
    const int on_frontier = counter_.fits_double_ ? lay_frontier(counter_.plain_, field)
                                                  : lay_frontier(counter_.big_, field);
    PodVector<CellId> interior;
    for (CellId id = 0; id < board_.id_count(); ++id) {
      if (board_[id].kind == Kind::mine) {
        field.add_mine(board_.cell_of(id));
      } else if (board_[id].is_interior()) {
        interior.push_back(id);
      }
    }
    scatter(board_.mines_left() - on_frontier, interior.begin(), interior.size(), field);
    return field;
  }

 private:
  static constexpr int unused = -1;

  /// A product of a circuit, and the mines that go to each of its factors.
  struct Term {
    Circuit::Product product{no_node, no_node, no_node};
    int left_mines = 0;
    int right_mines = 0;
  };

  /// Weighted reservoir sampling: says whether to take an offer in place of those before it.
  /// `offered` is the sum of their weights.
  template <Weight Number>
  bool takes(Number weight, Number& offered) {
    offered += weight;
    return weight != Number{} && random_.unit() < static_cast<double>(weight / offered);
  }

  /// Lays mines on some of `count` cells, by the first steps of a Fisher-Yates shuffle.
  void scatter(int mines, CellId* cells, int count, Field& field) {
    for (int laid = 0; laid < mines; ++laid) {
      std::swap(cells[laid], cells[laid + random_.below(count - laid)]);
      field.add_mine(board_.cell_of(cells[laid]));
    }
  }

  /// Draws the frontier's mines, then each component's share, then each group's. Returns the first.
  template <Weight Number>
  int lay_frontier(const Marginals<Number>& marginals, Field& field) {
    const Circuit& product = marginals.product_;
    const Node root = marginals.root_;
    int total = 0;
    Number offered{};
    for (int held = root.low; held <= root.high; ++held) {
      total = takes(marginals.fields_with(held), offered) ? held : total;
    }
    const auto shares = walk(product, marginals.counts_.begin(), product.node_count() - 1, total);
    NodeId leaf = 0;
    for (Component* part : counter_.frontier_.components) {
      const auto mines_in =
          walk(part->circuit, part->counts<Number>(), part->root_id, shares[leaf++]);
      for (Group group : part->groups) {
        int mines = 0;
        while (mines_in[group.first_leaf + mines] == unused) {
          ++mines;
        }
        scatter(mines, group.cells.begin(), group.cells.size(), field);
      }
    }
    return total;
  }

  /// Draws one of the layouts of `root` that have `mines` mines. Returns, for each node, the mines
  /// that the layout has in it, or `unused`.
  template <Weight Number>
  PodVector<int> walk(const Circuit& circuit, const Number* counts, NodeId root, int mines) {
    PodVector<int> mines_in;
    mines_in.assign(circuit.node_count(), unused);
    mines_in[root] = mines;
    Term chosen;
    Number offered{};
    const auto commit = [&] {
      if (chosen.product.sum != no_node) {
        mines_in[chosen.product.left] = chosen.left_mines;
        mines_in[chosen.product.right] = chosen.right_mines;
      }
      chosen = {};
      offered = {};
    };
    // A layout uses one node of each table, so the products that feed its nodes never interleave:
    // a node's choice is final when the products of the next node that is used begin.
    for (int index = circuit.products().size() - 1; index >= 0; --index) {
      const Circuit::Product product = circuit.products()[index];
      const bool is_used = mines_in[product.sum] != unused || chosen.product.left == product.sum ||
                           chosen.product.right == product.sum;
      if (!is_used) {
        continue;
      }
      if (chosen.product.sum != product.sum) {
        commit();
      }
      const Node left = circuit[product.left], right = circuit[product.right];
      for (int left_mines = left.low; left_mines <= left.high; ++left_mines) {
        const int right_mines = mines_in[product.sum] - left_mines;
        if (right_mines >= right.low && right_mines <= right.high &&
            takes(counts[left.at(left_mines)] * counts[right.at(right_mines)], offered)) {
          chosen = {product, left_mines, right_mines};
        }
      }
    }
    commit();
    return mines_in;
  }

  const Board& board_;
  const FieldCounter& counter_;
  Random& random_;
};

}  // namespace gridwit::mines::detail
