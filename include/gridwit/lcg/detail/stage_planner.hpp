// Shapes one stage: which clues become the lattice's bands, and which the sieve's meshes. Each band
// shrinks the box but makes it harder to search, so bands are added while that could still pay.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <gridwit/lcg/detail/information.hpp>
#include <gridwit/lcg/detail/reduction.hpp>
#include <gridwit/lcg/detail/stage.hpp>
#include <gridwit/lcg/method.hpp>
#include <limits>
#include <numeric>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace gridwit::lcg::detail {

/// Rough times in nanoseconds. They only rank the choices, and no answer depends on them.
namespace cost {
inline constexpr double unbounded = std::numeric_limits<double>::infinity();
inline constexpr double candidate = 12;
inline constexpr double mesh = 8000;
constexpr double node(double dimension) { return 25 + 2 * dimension; }
constexpr double box(double dimension) { return 40 + 12 * dimension; }
constexpr double block(double meshes) { return 15 + 4 * meshes; }
constexpr double reduction(double dimension) { return 3000 + 250 * dimension * dimension; }
}  // namespace cost

class StagePlanner {
 public:
  /// For a stage that is run about `calls` times. Precondition: each clue allows something.
  StagePlanner(std::span<const Clue> clues, Modulus known, Modulus reached, double calls)
      : known_(known), reached_(reached), calls_(calls) {
    for (const Clue& whole : clues) {
      if (auto clue = whole.modulo(reached)) {
        information_.add(*clue);
        take(std::move(*clue));
      }
    }
    std::stable_sort(items_.begin(), items_.end(),
                     [](const Item& left, const Item& right) { return left.share < right.share; });
  }

  /// The cheapest plan, or the cheapest by `method` if it can be used. The effort is capped by
  /// `budget`, which is a cost, and by the watch.
  [[nodiscard]] StagePlan plan(std::optional<Method> method, double budget,
                               gridwit::detail::Watch& watch) const {
    const std::vector<Choice> order = order_of_bands(method);
    const bool one_band = method && method != Method::lattice && method != Method::lifting;
    const std::size_t most = one_band ? 1 : std::min(order.size(), max_dimension);
    Reduction reduction(order[0].band);
    Shape best = shape_of(std::span(order).first(1), reduction.basis());
    double spent = 0;
    for (std::size_t n = 2; n <= most; ++n) {
      const bool forced = method == Method::lattice && n == 2;
      const double next = cost::reduction(static_cast<double>(n));
      spent += next;
      const bool could_pay = next < best.cost / 2 && spent < std::min(2 * best.cost, budget);
      if (!(forced || could_pay) || !watch.advance(n * n)) {
        break;
      }
      reduction.add(order[n - 1].band);
      Shape shape = shape_of(std::span(order).first(n), reduction.basis());
      if (forced || shape.cost < best.cost) {
        best = std::move(shape);
      }
    }
    return build(order, std::move(best));
  }

 private:
  /// A clue, and what it is worth to this stage.
  struct Item {
    Clue clue;
    double given;  // The share that the earlier stages have let through.
    double share;  // The share of those that pass.
    std::optional<Band> band;
  };

  /// A band that could join the lattice.
  struct Choice {
    Band band;
    const Item* item;  // Null for `Band::everything`.
  };

  /// A lattice of the first few choices, and the sieve that suits it.
  struct Shape {
    Basis basis;
    std::vector<const Item*> sieved{};
    double cost = 0;
  };

  void take(Clue clue) {
    if (known_ != Modulus(1) && clue.depth().divides(known_)) {
      return;  // An earlier stage has checked it.
    }
    const auto earlier = known_ == Modulus(1) ? std::nullopt : clue.modulo(known_);
    const double given = earlier ? earlier->share() : 1;
    const double share = clue.share() / given;
    const std::optional<Band> band = Band::around(clue, known_);
    items_.push_back({std::move(clue), given, share, band});
  }

  /// Narrowest first, except that the first must span the stage's whole modulus.
  [[nodiscard]] std::vector<Choice> order_of_bands(std::optional<Method> method) const {
    const Modulus modulus = reached_ / known_;
    std::vector<Choice> order;
    for (const Item& item : items_) {
      if (item.band && (method != Method::scan || is_on_first_state(item))) {
        order.push_back({*item.band, &item});
      }
    }
    order.push_back({Band::everything(modulus), nullptr});
    std::stable_sort(order.begin(), order.end(), [](const Choice& left, const Choice& right) {
      return left.band.share() < right.band.share();
    });
    const auto whole = std::find_if(order.begin(), order.end(), [&](const Choice& choice) {
      return choice.band.modulus() == modulus;
    });
    std::rotate(order.begin(), whole, whole + 1);
    if (order.size() > 1 && order.back().item == nullptr) {
      order.pop_back();
    }
    return order;
  }

  [[nodiscard]] static bool is_on_first_state(const Item& item) {
    return item.clue.view() == Recurrence::identity(item.clue.window()) && !item.clue.is_periodic();
  }

  /// The best use of a sieve with this lattice, and what the stage then costs.
  [[nodiscard]] Shape shape_of(std::span<const Choice> bands, const Basis& basis) const {
    const std::vector<double> nodes = expected_nodes(basis, 1 / calls_);
    const auto n = static_cast<double>(bands.size());
    const double inner = std::accumulate(nodes.begin() + 1, nodes.end(), 0.0);
    const double searching = calls_ * (cost::box(n) + inner * cost::node(n));
    const double points = calls_ * nodes[0];
    Shape shape{.basis = basis, .cost = searching + points * cost::candidate};

    const double runs = calls_ * (nodes.size() > 1 ? nodes[1] : 1);
    if (points < runs * Stage::shortest_sieved || points * cost::candidate < cost::mesh) {
      return shape;
    }
    const double blocks = points / Block::size + 2 * runs;  // Starting a run costs about two.
    double left = points;
    for (const auto& [share, item] : meshes_for(bands)) {
      left *= share;
      const auto meshes = static_cast<double>(shape.sieved.size() + 1);
      const double total =
          searching + meshes * cost::mesh + blocks * cost::block(meshes) + left * cost::candidate;
      if (total >= shape.cost || shape.sieved.size() == Sieve::max_meshes) {
        break;
      }
      shape.cost = total;
      shape.sieved.push_back(item);
    }
    return shape;
  }

  /// Clues that could serve as meshes, finest first, with the share of the box that each passes.
  [[nodiscard]] std::vector<std::pair<double, const Item*>> meshes_for(
      std::span<const Choice> bands) const {
    std::vector<std::pair<double, const Item*>> meshes;
    for (const Item& item : std::span(items_).first(std::min(items_.size(), most_considered))) {
      const double given = item.given * (is_among(item, bands) ? item.band->share() : 1);
      meshes.emplace_back(Mesh::share_of(item.clue) / given, &item);
    }
    std::sort(meshes.begin(), meshes.end());
    return meshes;
  }

  [[nodiscard]] StagePlan build(const std::vector<Choice>& order, Shape shape) const {
    std::vector<Band> bands;
    for (const Choice& choice : std::span(order).first(shape.basis.size())) {
      bands.push_back(choice.band);
    }
    const Method method = bands.size() > 1 ? Method::lattice : method_of(order[0]);
    StagePlan plan{.known = known_,
                   .reached = reached_,
                   .lattice = Lattice(std::move(bands), std::move(shape.basis)),
                   .method = method,
                   .cost = shape.cost,
                   .results = information_.states(reached_)};
    // Candidates have mostly passed the clues behind the bands already, so those go last.
    const auto banded = std::span(order).first(plan.lattice.dimension());
    for (const bool late : {false, true}) {
      for (const Item& item : items_) {
        if (is_among(item, banded) == late) {
          plan.clues.push_back(item.clue);
        }
      }
    }
    for (const Item* item : shape.sieved) {
      plan.sieved.push_back(item->clue);
    }
    return plan;
  }

  [[nodiscard]] static bool is_among(const Item& item, std::span<const Choice> bands) {
    return std::any_of(bands.begin(), bands.end(),
                       [&](const Choice& choice) { return choice.item == &item; });
  }

  [[nodiscard]] static Method method_of(const Choice& only) {
    if (only.item == nullptr || is_on_first_state(*only.item)) {
      return Method::scan;
    }
    return only.band.limit() == 0 ? Method::algebra : Method::stepping;
  }

  static constexpr std::size_t most_considered = 2 * Sieve::max_meshes;

  Modulus known_;
  Modulus reached_;
  double calls_;
  Information information_;
  std::vector<Item> items_;  // Most telling first.
};

}  // namespace gridwit::lcg::detail
