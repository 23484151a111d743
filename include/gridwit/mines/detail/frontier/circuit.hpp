// Sums of products of polynomials, recorded once and then run in either direction.
//
// A node stands for some layouts of mines; its coefficient of x^k counts those with k mines. Run
// forwards, the circuit counts layouts. Run backwards, it gives the slope of the total with
// respect to every leaf, which is the weight of the layouts that use the leaf. Walked down at
// random, it draws one.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridwit/core/random.hpp>
#include <limits>
#include <optional>
#include <vector>

namespace gridwit::mines::detail {

using NodeId = std::uint32_t;

struct Node {
  /// The fewest and the most mines.
  std::uint32_t low = std::numeric_limits<std::uint32_t>::max();
  std::uint32_t high = 0;
  /// Where the coefficients start, in an array for the whole circuit.
  std::size_t offset = 0;

  [[nodiscard]] std::uint32_t terms() const noexcept { return high - low + 1; }
  [[nodiscard]] std::size_t at(std::uint32_t mines) const noexcept { return offset + mines - low; }
};

class Circuit {
 public:
  void clear() noexcept {
    nodes_.clear();
    products_.clear();
    sealed_ = 0;
    coefficients_ = 0;
    multiplications_ = 0;
  }

  /// A leaf if given a range, and otherwise an empty sum.
  NodeId add_node(Node node = {}) {
    nodes_.push_back(node);
    return static_cast<NodeId>(nodes_.size() - 1);
  }

  /// Adds `left` times `right` to `sum`. Precondition: nothing more will be added to those two.
  void add_product(NodeId sum, NodeId left, NodeId right) {
    products_.push_back({sum, left, right});
    nodes_[sum].low = std::min(nodes_[sum].low, nodes_[left].low + nodes_[right].low);
    nodes_[sum].high = std::max(nodes_[sum].high, nodes_[left].high + nodes_[right].high);
    multiplications_ += std::uint64_t{nodes_[left].terms()} * nodes_[right].terms();
  }

  /// Finishes the nodes so far, and gives each its place among the coefficients.
  void seal() noexcept {
    for (; sealed_ < nodes_.size(); ++sealed_) {
      nodes_[sealed_].offset = coefficients_;
      coefficients_ += nodes_[sealed_].terms();
    }
  }

  [[nodiscard]] const Node& operator[](NodeId node) const noexcept { return nodes_[node]; }
  [[nodiscard]] std::size_t nodes() const noexcept { return nodes_.size(); }
  [[nodiscard]] std::size_t coefficients() const noexcept { return coefficients_; }

  [[nodiscard]] std::uint64_t multiplications() const noexcept { return multiplications_; }

  /// The time and memory that it takes, in the steps of a `Budget`.
  [[nodiscard]] std::uint64_t cost() const noexcept {
    return 3 * multiplications_ + 128 * products_.size() + 256 * coefficients_;
  }

  /// Fills in `counts`, which comes with the leaves' coefficients and zeros elsewhere.
  template <class Number>
  void run_forwards(std::vector<Number>& counts) const {
    for (const Product& product : products_) {
      const auto [left, right, sum] = operands(product);
      for (std::size_t i = 0; i < right.terms(); ++i) {
        const Number factor = counts[right.offset + i];
        for (std::size_t j = 0; j < left.terms(); ++j) {
          counts[sum + i + j] += factor * counts[left.offset + j];
        }
      }
    }
  }

  /// Fills in `slopes`, which comes with the weight of each coefficient of the result.
  template <class Number>
  void run_backwards(const std::vector<Number>& counts, std::vector<Number>& slopes) const {
    for (std::size_t index = products_.size(); index-- > 0;) {
      const auto [left, right, sum] = operands(products_[index]);
      for (std::size_t i = 0; i < right.terms(); ++i) {
        const Number factor = counts[right.offset + i];
        Number slope{};
        for (std::size_t j = 0; j < left.terms(); ++j) {
          const Number weight = slopes[sum + i + j];
          slopes[left.offset + j] += weight * factor;
          slope += weight * counts[left.offset + j];
        }
        slopes[right.offset + i] += slope;
      }
    }
  }

  /// Draws one of the layouts of `root` that have `mines` mines. Returns, for each node that the
  /// layout goes through, the mines in it.
  template <class Number>
  [[nodiscard]] std::vector<std::optional<std::uint32_t>> draw(const std::vector<Number>& counts,
                                                               NodeId root, std::uint32_t mines,
                                                               Random& random) const {
    std::vector<std::optional<std::uint32_t>> drawn(nodes_.size());
    drawn[root] = mines;
    // A layout uses one node of each table, so the products that feed its nodes never interleave:
    // a node's choice is final when the next node's products begin.
    Choice<Number> choice;
    for (std::size_t index = products_.size(); index-- > 0;) {
      const Product& product = products_[index];
      const auto& chosen = choice.product;
      if (chosen && chosen->sum != product.sum &&
          (drawn[product.sum] || chosen->left == product.sum || chosen->right == product.sum)) {
        choice.commit(drawn);
      }
      if (const auto total = drawn[product.sum]) {
        offer_splits(product, *total, counts, choice, random);
      }
    }
    choice.commit(drawn);
    return drawn;
  }

 private:
  struct Product {
    NodeId sum;
    NodeId left;
    NodeId right;
  };

  struct Operands {
    Node left;
    Node right;
    /// Where the lowest term of their product goes.
    std::size_t sum;
  };

  /// A weighted draw from a stream: each offer replaces the choice with its share of the weight.
  template <class Number>
  struct Choice {
    std::optional<Product> product;
    std::uint32_t left_mines = 0;
    std::uint32_t right_mines = 0;
    Number weight{};

    void commit(std::vector<std::optional<std::uint32_t>>& drawn) {
      if (product) {
        drawn[product->left] = left_mines;
        drawn[product->right] = right_mines;
      }
      *this = {};
    }
  };

  [[nodiscard]] Operands operands(const Product& product) const noexcept {
    const Node& left = nodes_[product.left];
    const Node& right = nodes_[product.right];
    return {left, right, nodes_[product.sum].at(left.low + right.low)};
  }

  template <class Number>
  void offer_splits(const Product& product, std::uint32_t total, const std::vector<Number>& counts,
                    Choice<Number>& choice, Random& random) const {
    const Node& left = nodes_[product.left];
    const Node& right = nodes_[product.right];
    for (std::uint32_t mines = left.low; mines <= left.high; ++mines) {
      if (mines + right.low > total || mines + right.high < total) {
        continue;
      }
      const Number weight = counts[left.at(mines)] * counts[right.at(total - mines)];
      choice.weight += weight;
      if (weight != Number{} && random.unit() < static_cast<double>(weight / choice.weight)) {
        choice = {product, mines, total - mines, choice.weight};
      }
    }
  }

  std::vector<Node> nodes_;
  std::vector<Product> products_;
  std::size_t sealed_ = 0;
  std::size_t coefficients_ = 0;
  std::uint64_t multiplications_ = 0;
};

}  // namespace gridwit::mines::detail
