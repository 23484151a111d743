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
#include <cstdint>
#include <gridwit/mines/detail/vectors.hpp>
#include <gridwit/mines/detail/work.hpp>

namespace gridwit::mines::detail {

using NodeId = int;
inline constexpr NodeId no_node = -1;

struct Node {
  /// The fewest and the most mines. By default it is an empty sum.
  int low = INT32_MAX, high = 0;
  /// Where the coefficients start, in an array for the whole circuit.
  Index offset = 0;

  int terms() const { return high - low + 1; }
  /// Where the coefficient of x^mines is.
  Index at(int mines) const { return offset + mines - low; }
};

class Circuit {
 public:
  /// sum += left * right.
  struct Product {
    NodeId sum, left, right;
  };

  /// The totals so far: the coefficients of the sealed nodes, and the multiplications in one run.
  Index coefficients = 0;
  Steps multiplications = 0;

  void clear() {
    nodes_.clear();
    products_.clear();
    multiplications = coefficients = sealed_ = 0;
  }

  /// A leaf if given a range of mines, and otherwise an empty sum.
  NodeId add_node(Node node = {}) {
    nodes_.push_back(node);
    return nodes_.size() - 1;
  }

  /// Precondition: nothing more will be added to the two factors.
  void add(Product product) {
    products_.push_back(product);
    Node left = nodes_[product.left], right = nodes_[product.right];
    Node& sum = nodes_[product.sum];
    sum.low = (std::min)(sum.low, left.low + right.low);
    sum.high = (std::max)(sum.high, left.high + right.high);
    multiplications += Steps{left.terms()} * right.terms();
  }

  /// Finishes the nodes so far, and gives each its place among the coefficients.
  void seal() {
    for (; sealed_ < nodes_.size(); ++sealed_) {
      nodes_[sealed_].offset = coefficients;
      coefficients += nodes_[sealed_].terms();
    }
  }

  /// Multiplies all the nodes so far, seals the circuit, and returns the product. A balanced tree
  /// keeps its memory to the mines times a logarithm. With no nodes, the product is a new leaf.
  NodeId multiply_all() {
    if (nodes_.empty()) {
      add_node({0, 0});
    }
    NodeId next = 0;
    for (; next + 1 < nodes_.size(); next += 2) {
      add({add_node(), next, next + 1});
    }
    seal();
    return next;
  }

  const Node& operator[](NodeId node) const { return nodes_[node]; }
  int node_count() const { return nodes_.size(); }
  const PodVector<Product>& products() const { return products_; }

  /// The time and memory that it takes, in steps of work.
  Steps cost() const {
    return 3 * multiplications + 128 * (products_.size() + Steps{2} * coefficients);
  }

  /// Fills in `counts`, which comes with the leaves' coefficients and zeros elsewhere.
  template <class Number>
  void run_forwards(Number* counts) const {
    for (Product product : products_) {
      Node left = nodes_[product.left], right = nodes_[product.right];
      Index sum = nodes_[product.sum].at(left.low + right.low);
      for (int i = 0; i < right.terms(); ++i) {
        Number factor = counts[right.offset + i];
        for (int j = 0; j < left.terms(); ++j) {
          counts[sum + i + j] += factor * counts[left.offset + j];
        }
      }
    }
  }

  /// Fills in `gradients`, which comes with the weight of each coefficient of the root.
  template <class Number>
  void run_backwards(const Number* counts, Number* gradients) const {
    for (int index = products_.size(); index-- > 0;) {
      Product product = products_[index];
      Node left = nodes_[product.left], right = nodes_[product.right];
      Index sum = nodes_[product.sum].at(left.low + right.low);
      for (int i = 0; i < right.terms(); ++i) {
        Number factor = counts[right.offset + i];
        Number gradient{};
        for (int j = 0; j < left.terms(); ++j) {
          Number weight = gradients[sum + i + j];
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
};

}  // namespace gridwit::mines::detail
