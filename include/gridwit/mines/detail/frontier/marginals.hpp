// Combines compiled components into the number of fields, and the chance of a mine on every cell.
//
// The components are tied only by the total: if they hold k mines, the interior holds the rest. So
// their polynomials are multiplied, and the coefficient of x^k is weighed by the ways to do that.
// Every sum here is of terms that are not negative and cannot underflow, so a zero is a proof.
#pragma once

#include <algorithm>
#include <cassert>
#include <cfloat>
#include <gridwit/mines/detail/frontier/big_float.hpp>
#include <gridwit/mines/detail/frontier/circuit.hpp>
#include <gridwit/mines/detail/frontier/frontier.hpp>
#include <gridwit/mines/detail/work.hpp>

namespace gridwit::mines::detail {

/// `mine / (mine + safe)`, kept off 0 and 1 unless one of the weights is zero.
template <Weight Number>
double chance_from(Number mine, Number safe) {
  if (mine == Number{} || safe == Number{}) {
    return mine == Number{} ? 0 : 1;
  }
  return std::clamp(static_cast<double>(mine / (mine + safe)), DBL_MIN, 1 - DBL_EPSILON);
}

/// n choose k, from a table of `factorials` that it extends as needed.
inline BigFloat binomial(int n, int k, PodVector<BigFloat>& factorials) {
  assert(k >= 0 && k <= n);
  for (int next = factorials.size(); next <= n; ++next) {
    factorials.push_back(next == 0 ? BigFloat(1) : factorials[next - 1] * BigFloat(next));
  }
  return factorials[n] / (factorials[k] * factorials[n - k]);
}

/// `double` is quicker than `BigFloat`, and will do where too few cells are unknown to overflow it.
template <Weight Number>
class Marginals {
 public:
  /// Returns the number of fields that put `mines` mines on the frontier and the interior.
  /// Returns zero too if the budget runs out.
  Number count(const Frontier& frontier, int mines, Meter& meter) {
    frontier_ = &frontier;
    mines_ = mines;
    product_.clear();
    for (const Component* part : frontier.components) {
      product_.add_node(part->root());
    }
    root_ = product_[product_.multiply_all()];
    Number total{};
    if (spend(meter, product_.cost()) && reserve_time(meter, product_.multiplications)) {
      multiply_components();
      weigh_interior();
      for (int held = root_.low; held <= root_.high; ++held) {
        total += fields_with(held);
      }
    }
    return total;
  }

  /// After a `count` that was not zero: sets the chances of every group, and returns the chance
  /// for a cell of the interior.
  double set_chances() {
    Number mine{}, safe{};
    for (int held = root_.low; held <= root_.high; ++held) {
      if (Number fields = fields_with(held); fields != Number{}) {
        mine += fields * Number(mines_ - held);
        safe += fields * Number(frontier_->interior - (mines_ - held));
      }
    }
    product_.run_backwards(counts_.begin(), gradients_.begin());
    NodeId leaf = 0;
    for (Component* part : frontier_->components) {
      set_groups(*part, &gradients_[product_[leaf++].offset]);
    }
    return chance_from(mine, safe);
  }

  /// Sets the chances of one component where no total applies, and a mine weighs `odds` times a
  /// safe cell. Returns the weight of its layouts.
  Number set_by_odds(Component& part, double odds) {
    Node root = part.root();
    gradients_.clear();
    Number power(1), total{};
    for (int held = 0; held <= root.high; ++held, power = power * Number(odds)) {
      if (held >= root.low) {
        gradients_.push_back(power);
        total += power * part.counts<Number>()[root.at(held)];
      }
    }
    set_groups(part, gradients_.begin());
    return total;
  }

 private:
  friend class FieldSampler;

  /// The fields in which the frontier holds so many mines.
  Number fields_with(int held) const {
    return counts_[root_.at(held)] * gradients_[root_.at(held)];
  }

  void multiply_components() {
    counts_.assign(product_.coefficients);
    counts_[0] = Number(1);  // the product of no components
    // The leaves come first, and so do their coefficients.
    Number* leaves = counts_.begin();
    for (Component* part : frontier_->components) {
      Node root = part->root();
      leaves = std::copy_n(part->counts<Number>() + root.offset, root.terms(), leaves);
    }
    product_.run_forwards(counts_.begin());
  }

  /// Weighs each number of mines on the frontier by the ways to put the rest in the interior.
  void weigh_interior() {
    int cells = frontier_->interior, first = (std::max)(root_.low, mines_ - cells);
    gradients_.assign(product_.coefficients);
    Number ways{};
    for (int held = first; held <= (std::min)(root_.high, mines_); ++held) {
      int rest = mines_ - held;
      // Each binomial coefficient but the first comes from the one before.
      ways = held == first ? static_cast<Number>(binomial(cells, rest, factorials_))
                           : ways * Number((rest + 1.0) / (cells - rest));
      gradients_[root_.at(held)] = ways;
    }
  }

  /// `weights` has what the rest of the board makes of each number of mines in the component.
  void set_groups(Component& part, const Number* weights) {
    if (part.is_final) {
      return;
    }
    // With a fixed number of mines the weight cancels. A weight of 1 then makes the chances
    // independent of the rest of the board, rounding included.
    Node root = part.root();
    const Number one(1), *counts = part.counts<Number>();
    bool fixed = root.terms() == 1;
    part.is_final = fixed && !part.has_query();
    inner_.assign(part.circuit.coefficients);
    std::copy_n(fixed ? &one : weights, root.terms(), &inner_[root.offset]);
    part.circuit.run_backwards(counts, inner_.begin());
    for (Group& group : part.groups) {
      int cells = group.cells.size();
      Index leaf = part.circuit[group.first_leaf].offset;
      // Over all fields: the group's mines, its safe cells, and its ordered pairs of one of each.
      Number mine{}, safe{}, mixed{};
      for (int mines = 0; mines <= cells; ++mines, ++leaf) {
        Number fields = counts[leaf] * inner_[leaf];
        mine += fields * Number(mines);
        safe += fields * Number(cells - mines);
        mixed += fields * Number(2 * mines * (cells - mines));
      }
      group.chance = chance_from(mine, safe);
      group.one_of_two =
          cells < 2 ? 0 : static_cast<double>(mixed / ((mine + safe) * Number(cells - 1)));
    }
  }

  const Frontier* frontier_ = nullptr;
  int mines_ = 0;
  /// The product of the components' polynomials. Leaf i is component i.
  Circuit product_;
  Node root_;
  /// The product's coefficients and their gradients, and the gradients within one component.
  PodVector<Number> counts_, gradients_, inner_;
  PodVector<BigFloat> factorials_;
};

}  // namespace gridwit::mines::detail
