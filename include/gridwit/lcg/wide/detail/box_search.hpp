// Lists every z of a range that passes some linear modular inequalities: the points of a lattice in
// a box, as in ../../detail/lattice/. The first axis is z itself, and each is stretched so that the
// box is a cube. Every point is kept exact, which is slow, but a wide state needs few nodes.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <gridwit/lcg/wide/detail/reduction.hpp>
#include <optional>
#include <utility>
#include <vector>

namespace gridwit::lcg::wide::detail {

/// (slope * z + offset) mod modulus <= limit.
struct Inequality {
  Integer slope, offset, modulus, limit;

  [[nodiscard]] double bits() const { return log2_of(modulus) - log2_of(limit + 1); }
};

class BoxSearch {
 public:
  /// Says whether to go on.
  using Visit = std::function<bool(const Integer&)>;

  /// For z from 0 to below `count`. It takes only as many of the inequalities as it needs, the
  /// strongest first, so the caller checks the rest. The meter must outlive it.
  BoxSearch(const Integer& count, std::vector<Inequality> inequalities, Meter& meter)
      : meter_(meter) {
    axes_ = strongest(std::move(inequalities), log2_of(count));
    axes_.insert(axes_.begin(), {1, 0, 0, count - 1});
    for (const Inequality& axis : axes_) {
      unit_bits_ = (std::max)(unit_bits_, bits_in(axis.limit) + 12);
    }
    basis_.assign(axes_.size(), {std::vector<Integer>(axes_.size())});
    for (std::size_t i = 0; i < axes_.size(); ++i) {
      // A point's coordinate is its left side less half the limit, times twice the weight.
      const Integer& weight =
          weights_.emplace_back(power_of_two(unit_bits_) / (axes_[i].limit + 1));
      basis_[i].exact[i] = 2 * weight * axes_[i].modulus;
      basis_[0].exact[i] = 2 * weight * axes_[i].slope;
      root_.exact.push_back(weight * (2 * axes_[i].offset - axes_[i].limit));
    }
  }

  /// Stops, and returns false, if `visit` or the meter does.
  bool run(const Visit& visit) {
    if (!reduce(basis_, meter_)) {
      return false;
    }
    size_reduce(root_, basis_, basis_.size());
    // That leaves the root within 2^(n/2) times as far as the nearest point.
    const bool is_far = root_.exponent > unit_bits_ + static_cast<int>(max_axes) / 2 + 6;
    return is_far || search(basis_.size() - 1, root_, Reals(axes_.size()), visit);
  }

 private:
  static constexpr std::size_t max_axes = 48;

  /// Enough that the ball around the box, which is 2^n times as large, holds no point by chance.
  [[nodiscard]] static std::vector<Inequality> strongest(std::vector<Inequality> all, double bits) {
    std::vector<std::pair<double, std::size_t>> order;
    order.reserve(all.size());
    for (const Inequality& each : all) {
      order.emplace_back(-each.bits(), order.size());
    }
    std::sort(order.begin(), order.end());
    std::vector<Inequality> taken;
    for (const auto& [negated, index] : order) {
      if (bits > -8 && taken.size() < max_axes && negated < -1) {
        taken.push_back(std::move(all[index]));
        bits += negated + 1;
      }
    }
    return taken;
  }

  /// Tries each multiple of one vector, outward from the nearest. `projection` is that of `point`
  /// onto the Gram-Schmidt vectors above, in units of half the cube's side.
  bool search(std::size_t level, const Row& point, const Reals& projection, const Visit& visit) {
    if (level == 0) {
      return visit_line(point, visit);
    }
    const Row& vector = basis_[level];
    const auto mu_of = [&](const Row& row) {
      return dot(row.rounded, vector.orthogonal) / vector.squared_norm;
    };
    const Integer below = nearest_integer(mu_of(point), point.exponent - vector.exponent);
    Row nearest = point;
    nearest.subtract(below, vector);
    nearest.round();
    const int outward = mu_of(nearest) < 0 ? 1 : -1;
    for (const int step : {outward, -outward}) {
      Row child = nearest;
      child.subtract(step == outward ? 0 : step, vector);
      for (child.round();; child.subtract(step, vector), child.round()) {
        Reals wider = projection;
        add_multiple(wider, std::ldexp(mu_of(child), (std::min)(child.exponent - unit_bits_, 400)),
                     vector.orthogonal);
        if (!may_be_in_box(wider)) {
          break;
        }
        if (!meter_.spend(axes_.size()) || !search(level - 1, child, wider, visit)) {
          return false;
        }
      }
    }
    return true;
  }

  /// Ritter's test.
  [[nodiscard]] static bool may_be_in_box(const Reals& projection) {
    constexpr double margin = 1e-3;
    double l1_norm = 0;
    for (const double coordinate : projection) {
      l1_norm += std::abs(coordinate);
    }
    return dot(projection, projection) <= (1 + margin) * l1_norm + margin;
  }

  /// The points in the box of the line through `point` along the first vector.
  bool visit_line(const Row& point, const Visit& visit) {
    std::optional<Integer> first, last;
    for (std::size_t i = 0; i < axes_.size(); ++i) {
      const Integer wall = weights_[i] * axes_[i].limit, along = abs(basis_[0].exact[i]);
      const Integer at = basis_[0].exact[i] < 0 ? -point.exact[i] : point.exact[i];
      if (along == 0 && abs(at) > wall) {
        return true;
      }
      if (along != 0) {
        const Integer enter = -floor_quotient(wall + at, along),
                      leave = floor_quotient(wall - at, along);
        first = first ? (std::max)(*first, enter) : enter;
        last = last ? (std::min)(*last, leave) : leave;
      }
    }
    for (Integer times = *first; times <= *last; ++times) {
      const Integer z =
          ((point.exact[0] + times * basis_[0].exact[0]) / weights_[0] + axes_[0].limit) / 2;
      if (!meter_.spend(axes_.size()) || !visit(z)) {
        return false;
      }
    }
    return true;
  }

  Meter& meter_;
  std::vector<Inequality> axes_;
  std::vector<Integer> weights_;
  /// The cube reaches 2^unit_bits_ from its centre, or a little less.
  int unit_bits_ = 0;
  std::vector<Row> basis_;
  /// The point for z = 0, from the cube's centre.
  Row root_;
};

}  // namespace gridwit::lcg::wide::detail
