// Combines compiled components into the number of fields, and the chance of a mine on every cell.
//
// The components are tied only by the total: if they hold k mines, the interior holds the rest. So
// their polynomials are multiplied, and the coefficient of x^k is weighed by the ways to do that.
// Every sum here is of terms that are not negative and cannot underflow, so a zero is a proof.
#pragma once

#include <algorithm>
#include <cassert>
#include <gridwit/mines/detail/frontier/big_float.hpp>
#include <gridwit/mines/detail/frontier/circuit.hpp>
#include <gridwit/mines/detail/frontier/frontier.hpp>
#include <gridwit/mines/detail/work.hpp>
#include <limits>

namespace gridwit::mines::detail {

/// `mine / (mine + safe)`, kept off 0 and 1 unless one of the weights is zero.
template <Weight Number>
double chance_from(Number mine, Number safe) {
  if (mine == Number{} || safe == Number{}) {
    return mine == Number{} ? 0 : 1;
  }
  using Double = std::numeric_limits<double>;
  return std::clamp(static_cast<double>(mine / (mine + safe)), (Double::min)(),
                    1 - Double::epsilon());
}

/// Binomial coefficients, from a table of factorials that grows as needed.
class Binomials {
 public:
  GRIDWIT_NOINLINE BigFloat operator()(int n, int k) {
    assert(k >= 0 && k <= n);
    for (int next = factorials_.size(); next <= n; ++next) {
      factorials_.push_back(next == 0 ? BigFloat(1) : factorials_.back() * BigFloat(next));
    }
    return factorials_[n] / (factorials_[k] * factorials_[n - k]);
  }

 private:
  PodVector<BigFloat> factorials_;
};

/// The product of the polynomials of a frontier's components, as a circuit. Leaf i is component i.
/// A balanced tree keeps its memory to the frontier's mines times a logarithm.
struct FrontierProduct {
  const Frontier* frontier = nullptr;
  int answer = 0;
  Circuit circuit;

  /// Returns false if the budget does not allow the circuit to be run.
  [[nodiscard]] GRIDWIT_NOINLINE bool build(const Frontier& factors, int mines_at_query,
                                            Meter& meter) {
    frontier = &factors;
    answer = mines_at_query;
    circuit.clear();
    for (NodeId leaf = 0; leaf < std::max(leaves(), 1); ++leaf) {
      circuit.add_node(leaves() == 0 ? Node{0, 0} : component(leaf).root(answer_of(leaf)));
    }
    for (NodeId left = 0; left < root_id(); left += 2) {
      circuit.add({circuit.add_node(), left, left + 1});
    }
    circuit.seal();
    return spend(meter, circuit.cost()) && reserve_time(meter, circuit.multiplications());
  }

  int leaves() const { return frontier->components().size(); }
  Component& component(NodeId leaf) const { return *frontier->components()[leaf]; }
  /// Only the first component can have a query.
  int answer_of(NodeId leaf) const { return leaf == 0 ? answer : 0; }
  NodeId root_id() const { return circuit.node_count() - 1; }
  Node root() const { return circuit[root_id()]; }
};

/// `double` is quicker than `BigFloat`, and will do where too few cells are unknown to overflow it.
template <Weight Number>
class Marginals {
 public:
  /// Returns the number of fields that put `mines` mines on the frontier and the interior, and
  /// `answer` of them around the query. Returns zero too if the budget runs out.
  GRIDWIT_NOINLINE Number count(const Frontier& frontier, int mines, int answer, Meter& meter) {
    mines_ = mines;
    if (!product_.build(frontier, answer, meter)) {
      return {};
    }
    multiply_components();
    weigh_interior();
    const Node root = product_.root();
    Number total{};
    for (int held = root.low; held <= root.high; ++held) {
      total += fields_at(root.at(held));
    }
    return total;
  }

  /// After a `count` that was not zero: sets the chances of every group, and returns the chance
  /// for a cell of the interior.
  GRIDWIT_NOINLINE double set_chances() {
    const Node root = product_.root();
    Number mine{}, safe{};
    for (int held = root.low; held <= root.high; ++held) {
      if (const Number fields = fields_at(root.at(held)); fields != Number{}) {
        mine += fields * Number(mines_ - held);
        safe += fields * Number(product_.frontier->interior() - (mines_ - held));
      }
    }
    product_.circuit.run_backwards(counts_.begin(), gradients_.begin());
    for (NodeId leaf = 0; leaf < product_.leaves(); ++leaf) {
      set_group_chances(product_.component(leaf), product_.answer_of(leaf),
                        &gradients_[product_.circuit[leaf].offset]);
    }
    return chance_from(mine, safe);
  }

  /// Sets the chances of one component where no total applies, and a mine weighs `odds` times a
  /// safe cell. Returns the weight of its layouts.
  GRIDWIT_NOINLINE Number set_chances_by_odds(Component& component, int answer, double odds) {
    const Node root = component.root(answer);
    const Number* counts = component.counts<Number>();
    gradients_.clear();
    Number power(1), total{};
    for (int held = 0; held <= root.high; ++held, power = power * Number(odds)) {
      if (held >= root.low) {
        gradients_.push_back(power);
        total += power * counts[root.at(held)];
      }
    }
    set_group_chances(component, answer, gradients_.begin());
    return total;
  }

 private:
  friend class FieldSampler;

  /// The fields that use one coefficient of the product.
  Number fields_at(std::ptrdiff_t index) const { return counts_[index] * gradients_[index]; }

  void multiply_components() {
    counts_.assign(product_.circuit.coefficients());
    counts_[0] = Number(1);  // the product of no components
    for (NodeId leaf = 0; leaf < product_.leaves(); ++leaf) {
      Component& component = product_.component(leaf);
      const Node root = component.root(product_.answer_of(leaf));
      std::copy_n(component.counts<Number>() + root.offset, root.terms(),
                  &counts_[product_.circuit[leaf].offset]);
    }
    product_.circuit.run_forwards(counts_.begin());
  }

  /// Weighs each number of mines on the frontier by the ways to put the rest in the interior.
  void weigh_interior() {
    const Node root = product_.root();
    const int cells = product_.frontier->interior();
    const int first = std::max(root.low, mines_ - cells), last = std::min(root.high, mines_);
    gradients_.assign(product_.circuit.coefficients());
    if (first > last) {
      return;
    }
    auto ways = static_cast<Number>(binomials_(cells, mines_ - first));
    for (int held = first; held <= last; ++held) {
      gradients_[root.at(held)] = ways;
      const double rest = mines_ - held;
      ways = ways * Number(rest / (cells - rest + 1));  // C(cells, rest - 1), from C(cells, rest)
    }
  }

  /// `weights` has what the rest of the board makes of each number of mines in the component.
  GRIDWIT_NOINLINE void set_group_chances(Component& component, int answer, const Number* weights) {
    if (component.chances_final) {
      return;
    }
    // With a fixed number of mines the weight cancels. Using one keeps even the rounding the same.
    const Node root = component.root(answer);
    const Number one(1);
    const bool fixed = root.terms() == 1;
    component.chances_final = fixed && !component.has_query();
    const Number* counts = component.counts<Number>();
    inner_gradients_.assign(component.circuit.coefficients());
    std::copy_n(fixed ? &one : weights, root.terms(), &inner_gradients_[root.offset]);
    component.circuit.run_backwards(counts, inner_gradients_.begin());
    for (Group& group : component.groups) {
      const int cells = group.cells.size();
      const auto leaves = component.circuit[group.first_leaf].offset;
      // Over all fields: the group's mines, its safe cells, and its ordered pairs of one of each.
      Number mine{}, safe{}, mixed{};
      for (int mines = 0; mines <= cells; ++mines) {
        const Number fields = counts[leaves + mines] * inner_gradients_[leaves + mines];
        mine += fields * Number(mines);
        safe += fields * Number(cells - mines);
        mixed += fields * Number(2 * mines * (cells - mines));
      }
      group.chance = chance_from(mine, safe);
      group.one_of_two =
          cells < 2 ? 0 : static_cast<double>(mixed / ((mine + safe) * Number(cells - 1)));
    }
  }

  FrontierProduct product_;
  Binomials binomials_;
  int mines_ = 0;
  /// For the coefficients of the product, and last for those of one component.
  PodVector<Number> counts_, gradients_, inner_gradients_;
};

}  // namespace gridwit::mines::detail
