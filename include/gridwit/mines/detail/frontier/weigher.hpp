// Combines counted components into the chance of a mine on every cell.
//
// The components are tied only by the total: if they hold k mines, the interior holds the rest.
// Every sum here is of non-negative terms that cannot underflow, so a zero is a proof.
#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <gridwit/core/random.hpp>
#include <gridwit/mines/detail/frontier/circuit.hpp>
#include <gridwit/mines/detail/frontier/frontier.hpp>
#include <gridwit/mines/detail/frontier/scaled.hpp>
#include <limits>
#include <vector>

namespace gridwit::mines::detail {

/// `mine / (mine + safe)`, kept off 0 and 1 unless one of the weights is zero.
template <class Number>
[[nodiscard]] double chance_from(Number mine, Number safe) noexcept {
  if (mine == Number{} || safe == Number{}) {
    return mine == Number{} ? 0 : 1;
  }
  using Double = std::numeric_limits<double>;
  return std::clamp(static_cast<double>(mine / (mine + safe)), Double::min(),
                    1 - Double::epsilon());
}

/// `Number` is `Scaled`, or `double` where there are too few unknown cells to overflow it.
template <class Number>
class Weigher {
 public:
  /// Returns the number of fields that put `mines` mines on the frontier and the interior, and
  /// `answer` of them around the question. Returns zero too if the budget runs out.
  Number count(const Frontier& frontier, int mines, std::size_t answer, Budget& budget) {
    frontier_ = &frontier;
    answer_ = answer;
    mines_ = mines;
    if (!multiply_components(budget)) {
      return {};
    }
    weigh_interior();
    Number total{};
    for (std::uint32_t held = whole().low; held <= whole().high; ++held) {
      total += counts_[whole().at(held)] * slopes_[whole().at(held)];
    }
    return total;
  }

  /// After a `count` that was not zero: sets the chances of every group, and returns the chance
  /// for a cell of the interior.
  double share_out() {
    Number mine{};
    Number safe{};
    for (std::uint32_t held = whole().low; held <= whole().high; ++held) {
      const Number weight = counts_[whole().at(held)] * slopes_[whole().at(held)];
      if (weight != Number{}) {
        const int rest = mines_ - static_cast<int>(held);
        mine += weight * Number(rest);
        safe += weight * Number(frontier_->interior() - rest);
      }
    }
    product_.run_backwards(counts_, slopes_);
    NodeId leaf = 0;
    for (Component* component : frontier_->components()) {
      share_out(*component, root_of(leaf), &slopes_[product_[leaf].offset]);
      ++leaf;
    }
    return chance_from(mine, safe);
  }

  /// Sets the chances of one component, where a mine weighs `odds` times a safe cell and no total
  /// applies. Returns the weight of its layouts.
  Number share_out_alone(Component& component, std::size_t answer, double odds) {
    const Node& root = component.circuit[*component.roots[answer]];
    const std::vector<Number>& counts = component.counts<Number>();
    slopes_.clear();
    Number power(1);
    Number total{};
    for (std::uint32_t held = 0; held <= root.high; ++held, power = power * Number(odds)) {
      if (held >= root.low) {
        slopes_.push_back(power);
        total += power * counts[root.at(held)];
      }
    }
    share_out(component, *component.roots[answer], slopes_.data());
    return total;
  }

  /// After a `count` that was not zero: draws a field uniformly. Calls `lay(group, mines)` for
  /// each group, and returns the mines left for the interior.
  template <std::invocable<const Group&, std::uint32_t> Lay>
  int draw(Random& random, Lay lay) {
    std::uint32_t on_frontier = 0;
    Number seen{};
    for (std::uint32_t held = whole().low; held <= whole().high; ++held) {
      const Number weight = counts_[whole().at(held)] * slopes_[whole().at(held)];
      seen += weight;
      if (weight != Number{} && random.unit() < static_cast<double>(weight / seen)) {
        on_frontier = held;
      }
    }
    const auto shares = product_.draw(counts_, whole_, on_frontier, random);
    NodeId leaf = 0;
    for (Component* component : frontier_->components()) {
      const auto drawn = component->circuit.draw(component->counts<Number>(), root_of(leaf),
                                                 *shares[leaf], random);
      for (const Group& group : component->groups) {
        std::uint32_t mines = 0;
        while (!drawn[group.first_leaf + mines]) {
          ++mines;
        }
        lay(group, mines);
      }
      ++leaf;
    }
    return mines_ - static_cast<int>(on_frontier);
  }

 private:
  [[nodiscard]] const Node& whole() const noexcept { return product_[whole_]; }

  [[nodiscard]] NodeId root_of(std::size_t index) const noexcept {
    return *frontier_->components()[index]->roots[index == 0 ? answer_ : 0];
  }

  // Multiplies in a balanced tree, whose memory is the frontier's mines times a logarithm.
  bool multiply_components(Budget& budget) {
    const auto& components = frontier_->components();
    product_.clear();
    for (std::size_t index = 0; index < components.size(); ++index) {
      product_.add_node(components[index]->circuit[root_of(index)]);
    }
    if (components.empty()) {
      product_.add_node({.low = 0, .high = 0});
    }
    for (whole_ = 0; whole_ + 1 < product_.nodes(); whole_ += 2) {
      product_.add_product(product_.add_node(), whole_, whole_ + 1);
    }
    product_.seal();
    if (!budget.spend(product_.cost()) || !budget.expect(product_.multiplications())) {
      return false;
    }
    counts_.assign(product_.coefficients(), Number{});
    counts_[0] = Number(1);
    for (NodeId index = 0; index < components.size(); ++index) {
      const Node& root = components[index]->circuit[root_of(index)];
      std::copy_n(&components[index]->counts<Number>()[root.offset], root.terms(),
                  &counts_[product_[index].offset]);
    }
    product_.run_forwards(counts_);
    return true;
  }

  /// Weighs each number of mines on the frontier by the ways to put the rest in the interior.
  void weigh_interior() {
    const int cells = frontier_->interior();
    const int first = std::max(static_cast<int>(whole().low), mines_ - cells);
    const int last = std::min(static_cast<int>(whole().high), mines_);
    slopes_.assign(product_.coefficients(), Number{});
    if (first > last) {
      return;
    }
    auto weight = static_cast<Number>(binomial(cells, mines_ - first));
    for (int held = first; held <= last; ++held) {
      slopes_[whole().at(static_cast<std::uint32_t>(held))] = weight;
      const int rest = mines_ - held;
      weight = weight * Number(static_cast<double>(rest) / (cells - rest + 1));
    }
  }

  Scaled binomial(int cells, int mines) {
    while (std::ssize(factorials_) <= cells) {
      factorials_.push_back(factorials_.back() * Scaled(static_cast<double>(factorials_.size())));
    }
    const auto factorial = [this](int of) { return factorials_[static_cast<std::size_t>(of)]; };
    return factorial(cells) / (factorial(mines) * factorial(cells - mines));
  }

  void share_out(Component& component, NodeId root, const Number* weights) {
    const Circuit& circuit = component.circuit;
    if (component.chances_final) {
      return;
    }
    // With a fixed number of mines the weight cancels. Using one keeps even the rounding the same.
    const Number one(1);
    const bool fixed = circuit[root].terms() == 1;
    component.chances_final = fixed && component.clues[0].need != Clue::question;
    const std::vector<Number>& counts = component.counts<Number>();
    inner_slopes_.assign(counts.size(), Number{});
    std::copy_n(fixed ? &one : weights, circuit[root].terms(),
                &inner_slopes_[circuit[root].offset]);
    circuit.run_backwards(counts, inner_slopes_);
    for (Group& group : component.groups) {
      const std::uint32_t size = group.cells.size();
      const std::size_t first = circuit[group.first_leaf].offset;
      Number mine{};
      Number safe{};
      Number split{};
      for (std::uint32_t mines = 0; mines <= size; ++mines) {
        const Number weight = counts[first + mines] * inner_slopes_[first + mines];
        mine += weight * Number(mines);
        safe += weight * Number(size - mines);
        split += weight * Number(2 * mines * (size - mines));
      }
      group.chance = chance_from(mine, safe);
      group.split = size < 2 ? 0 : static_cast<double>(split / ((mine + safe) * Number(size - 1)));
    }
  }

  const Frontier* frontier_ = nullptr;
  std::size_t answer_ = 0;
  int mines_ = 0;
  Circuit product_;
  NodeId whole_ = 0;
  std::vector<Number> counts_;
  std::vector<Number> slopes_;
  std::vector<Number> inner_slopes_;
  std::vector<Scaled> factorials_{Scaled(1)};
};

}  // namespace gridwit::mines::detail
