// An arithmetic circuit over polynomials: sums of products, recorded once and run many times.
//
// A node stands for some layouts of mines, and its coefficient of x^k counts those with k mines.
// Three free cells, for example, are 1 + 3x + 3x^2 + x^3. A product joins the layouts of separate
// cells, and a sum collects alternatives.
//
// Run forwards, the circuit counts layouts. Run backwards, as in back-propagation, it gives the
// gradient of the weighted total with respect to every coefficient. A leaf's count times its
// gradient is the weight of all the layouts that use that leaf, so one pass gives every marginal.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridwit/core/detail/compiler.hpp>
#include <gridwit/mines/detail/vectors.hpp>

namespace gridwit::mines::detail {

using NodeId = int;
inline constexpr NodeId no_node = -1;

struct Node {
  /// The fewest and the most mines. By default it is an empty sum.
  int low = INT32_MAX;
  int high = 0;
  /// Where the coefficients start, in an array for the whole circuit.
  std::ptrdiff_t offset = 0;

  int terms() const { return high - low + 1; }
  /// Where the coefficient of x^mines is.
  std::ptrdiff_t at(int mines) const { return offset + mines - low; }
};

class Circuit {
 public:
  /// sum += left * right.
  struct Product {
    NodeId sum, left, right;
  };

  void clear() {
    nodes_.clear();
    products_.clear();
    sealed_ = 0;
    coefficients_ = 0;
    multiplications_ = 0;
  }

  /// A leaf if given a range of mines, and otherwise an empty sum.
  NodeId add_node(Node node = {}) {
    nodes_.push_back(node);
    return nodes_.size() - 1;
  }

  /// Precondition: nothing more will be added to the two factors.
  void add(Product product) {
    products_.push_back(product);
    const Node left = nodes_[product.left], right = nodes_[product.right];
    Node& sum = nodes_[product.sum];
    sum.low = std::min(sum.low, left.low + right.low);
    sum.high = std::max(sum.high, left.high + right.high);
    multiplications_ += std::int64_t{left.terms()} * right.terms();
  }

  /// Finishes the nodes so far, and gives each its place among the coefficients.
  void seal() {
    for (Node* node = nodes_.begin() + sealed_; node != nodes_.end(); ++node) {
      node->offset = coefficients_;
      coefficients_ += node->terms();
    }
    sealed_ = nodes_.size();
  }

  const Node& operator[](NodeId node) const { return nodes_[node]; }
  int node_count() const { return nodes_.size(); }
  const PodVector<Product>& products() const { return products_; }
  std::ptrdiff_t coefficients() const { return coefficients_; }
  std::int64_t multiplications() const { return multiplications_; }

  /// The time and memory that it takes, in steps of work.
  std::int64_t cost() const {
    return 3 * multiplications_ + 128 * (products_.size() + std::int64_t{2} * coefficients_);
  }

  /// Fills in `counts`, which comes with the leaves' coefficients and zeros elsewhere.
  template <class Number>
  GRIDWIT_NOINLINE void run_forwards(Number* counts) const {
    for (const Product& product : products_) {
      const Node left = nodes_[product.left], right = nodes_[product.right];
      const auto sum = nodes_[product.sum].at(left.low + right.low);
      for (int i = 0; i < right.terms(); ++i) {
        const Number factor = counts[right.offset + i];
        for (int j = 0; j < left.terms(); ++j) {
          counts[sum + i + j] += factor * counts[left.offset + j];
        }
      }
    }
  }

  /// Fills in `gradients`, which comes with the weight of each coefficient of the root.
  template <class Number>
  GRIDWIT_NOINLINE void run_backwards(const Number* counts, Number* gradients) const {
    for (const Product* product = products_.end(); product != products_.begin();) {
      --product;
      const Node left = nodes_[product->left], right = nodes_[product->right];
      const auto sum = nodes_[product->sum].at(left.low + right.low);
      for (int i = 0; i < right.terms(); ++i) {
        const Number factor = counts[right.offset + i];
        Number gradient{};
        for (int j = 0; j < left.terms(); ++j) {
          const Number weight = gradients[sum + i + j];
          gradients[left.offset + j] += weight * factor;
          gradient += weight * counts[left.offset + j];
        }
        gradients[right.offset + i] += gradient;
      }
    }
  }

 private:
  PodVector<Node> nodes_;
  PodVector<Product> products_;
  int sealed_ = 0;
  std::ptrdiff_t coefficients_ = 0;
  std::int64_t multiplications_ = 0;
};

}  // namespace gridwit::mines::detail
