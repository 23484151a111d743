// Plans one stage: which constraints become the lattice's inequalities, and which get a table in
// the sieve. Each inequality shrinks the box but makes it harder to search, so they are added, the
// narrowest first, while that could still pay. The cheapest lattice on the way is kept.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <gridwit/detail/budget.hpp>
#include <gridwit/lcg/detail/constraints/information.hpp>
#include <gridwit/lcg/detail/lattice/batch_enumeration.hpp>
#include <gridwit/lcg/detail/lattice/reduction.hpp>
#include <gridwit/lcg/detail/planning/cost.hpp>
#include <gridwit/lcg/detail/planning/plan.hpp>
#include <gridwit/lcg/detail/sieve/sieve.hpp>
#include <optional>
#include <utility>
#include <vector>

namespace gridwit::lcg::detail {

using gridwit::detail::Budget;

class StagePlanner {
 public:
  /// For a stage that is run about `calls` times, by `method` if that can be used.
  StagePlanner(const Constraints& constraints, Modulus known, Modulus reached, double calls,
               std::optional<Method> method)
      : known_(known),
        reached_(reached),
        calls_(calls),
        method_(method),
        trivial_(Inequality::trivial(reached / known)) {
    gather_items(constraints);
    order_axes();
  }

  /// The cheapest plan. Reducing lattices may cost up to `max_effort`, and is charged to `budget`.
  [[nodiscard]] StagePlan plan(double max_effort, Budget& budget) const {
    const bool one_axis = method_ && method_ != Method::lattice && method_ != Method::lifting;
    const std::size_t most = one_axis ? 1 : (std::min)(axes_.size(), max_dimension);
    Reduction reduction(inequality_of(0));
    Basis best_basis = reduction.basis();
    Pricing best = price(best_basis);
    double effort = 0;
    for (std::size_t n = 2; n <= most; ++n) {
      const bool forced = method_ == Method::lattice && n == 2;
      const double next = cost::reduction(static_cast<double>(n));
      effort += next;
      const bool could_pay = next < best.cost / 2 && effort < (std::min)(2 * best.cost, max_effort);
      if (!(forced || could_pay) || !budget.spend(n * n)) {
        break;
      }
      reduction.add(inequality_of(n - 1));
      Pricing pricing = price(reduction.basis());
      // Tours of BKZ go on while they are cheap beside the search, and this lattice is a contender.
      for (int tours = 0; tours < max_tours && pricing.in_batches && pricing.cost < 4 * best.cost &&
                          cost::tour(static_cast<double>(n)) * 100 < best.cost &&
                          budget.spend(n * n * n) && reduction.improve(block_size);
           ++tours) {
        pricing = price(reduction.basis());
      }
      if (forced || pricing.cost < best.cost) {
        best = std::move(pricing);
        best_basis = Basis(reduction.basis());
      }
    }
    return assemble(std::move(best_basis), best);
  }

 private:
  static constexpr int max_tours = 4;
  static constexpr std::size_t block_size = 24;
  static constexpr std::size_t no_item = ~std::size_t{0};
  static constexpr std::size_t no_axis = ~std::size_t{0};

  /// A constraint that is left for this stage, and what it is worth here.
  struct Item {
    Constraint constraint;
    double earlier_density;  // The fraction of states that the earlier stages have let through.
    std::optional<Inequality> inequality;
    std::size_t axis = no_axis;  // The axis that its inequality has, in a lattice large enough.
  };

  /// What the stage costs with some lattice, and the items that it then pays to sieve by.
  struct Pricing {
    double cost = 0;
    Indices sieved{};
    bool in_batches = false;
  };

  void gather_items(const Constraints& constraints) {
    const bool first_stage = known_ == Modulus(1);
    std::vector<Item> items;
    std::vector<double> densities;  // Among the states that the earlier stages let through.
    for (const Constraint& whole : constraints) {
      assert(!whole.allowed().empty());
      std::optional<Constraint> constraint = whole.projected(reached_);
      if (!constraint) {
        continue;
      }
      information_.add(*constraint);
      if (!first_stage && constraint->period().divides(known_)) {
        continue;  // An earlier stage has checked all of it.
      }
      const auto earlier = first_stage ? std::nullopt : constraint->projected(known_);
      const double earlier_density = earlier ? earlier->density() : 1;
      const auto inequality = Inequality::implied_by(*constraint, known_);
      densities.push_back(constraint->density() / earlier_density);
      items.push_back({std::move(*constraint), earlier_density, inequality});
    }
    for (const std::size_t index : ascending_order(densities)) {
      items_.push_back(std::move(items[index]));
    }
  }

  /// Narrowest first, except that the first must have the whole modulus of z. The trivial
  /// inequality has it, so it is used if no other does.
  void order_axes() {
    Indices usable;
    std::vector<double> densities;
    for (std::size_t i = 0; i < items_.size(); ++i) {
      if (items_[i].inequality && (method_ != Method::scan || is_range_of_states(items_[i]))) {
        usable.push_back(i);
        densities.push_back(items_[i].inequality->density());
      }
    }
    axes_.push_back(no_item);
    for (const std::size_t place : ascending_order(densities)) {
      Item& item = items_[usable[place]];
      if (axes_[0] == no_item && item.inequality->modulus() == trivial_.modulus()) {
        item.axis = 0;
        axes_[0] = usable[place];
      } else {
        item.axis = axes_.size();
        axes_.push_back(usable[place]);
      }
    }
  }

  [[nodiscard]] const Inequality& inequality_of(std::size_t axis) const {
    return axes_[axis] == no_item ? trivial_ : *items_[axes_[axis]].inequality;
  }

  /// Whether it only bounds the first state itself, as a range of seeds does.
  [[nodiscard]] static bool is_range_of_states(const Item& item) {
    const Constraint& constraint = item.constraint;
    return constraint.map() == Recurrence::identity(constraint.modulus()) &&
           !constraint.takes_remainder();
  }

  [[nodiscard]] Pricing price(const Basis& basis) const {
    const std::vector<double> nodes = expected_nodes(basis, 1 / calls_);
    double inner_nodes = 0;
    for (std::size_t level = 1; level < nodes.size(); ++level) {
      inner_nodes += nodes[level];
    }
    const auto n = static_cast<double>(basis.size());
    const double enumerating = calls_ * (cost::box(n) + inner_nodes * cost::node(n));
    double candidates = calls_ * nodes[0];
    Pricing best{.cost = enumerating + candidates * cost::candidate};

    if (calls_ * inner_nodes > 1e4 && nodes[0] < 1e4 && suits_batches(basis, trivial_.modulus()) &&
        (std::min)(inequality_of(0).density(), inequality_of(1).density()) > 0x1p-20) {
      const double batched = calls_ * (2.5 * cost::box(n) + inner_nodes * cost::batched_node(n));
      if (batched < enumerating) {
        return {.cost = batched + candidates * cost::candidate, .in_batches = true};
      }
    }
    const double progressions = calls_ * (nodes.size() > 1 ? nodes[1] : 1);
    if (candidates < progressions * Sieve::min_states ||
        candidates * cost::candidate < cost::sieve_table) {
      return best;
    }
    // Tables are added, the finest first, until one costs more than it saves. To start on a
    // progression costs about as much as two blocks.
    const double blocks = candidates / BitBlock::size + 2 * progressions;
    const std::vector<double> densities = table_densities(basis.size());
    for (const std::size_t index : ascending_order(densities)) {
      candidates *= densities[index];
      const auto tables = static_cast<double>(best.sieved.size() + 1);
      const double total = enumerating + tables * cost::sieve_table + blocks * cost::block(tables) +
                           candidates * cost::candidate;
      if (total >= best.cost || best.sieved.size() == Sieve::max_tables) {
        break;
      }
      best.cost = total;
      best.sieved.push_back(index);
    }
    return best;
  }

  /// For each of the first items, the fraction of the box's points that its table passes.
  [[nodiscard]] std::vector<double> table_densities(std::size_t dimension) const {
    std::vector<double> densities((std::min)(items_.size(), 2 * Sieve::max_tables));
    for (std::size_t i = 0; i < densities.size(); ++i) {
      const Item& item = items_[i];
      const double in_box = item.axis < dimension ? item.inequality->density() : 1;
      densities[i] = SieveTable::density_of(item.constraint) / (item.earlier_density * in_box);
    }
    return densities;
  }

  [[nodiscard]] StagePlan assemble(Basis basis, const Pricing& pricing) const {
    const std::size_t dimension = basis.size();
    std::vector<Inequality> inequalities(dimension, trivial_);
    for (std::size_t axis = 0; axis < dimension; ++axis) {
      inequalities[axis] = inequality_of(axis);
    }
    StagePlan plan{.known = known_,
                   .reached = reached_,
                   .lattice = Lattice(std::move(inequalities), std::move(basis)),
                   .in_batches = pricing.in_batches,
                   .method = dimension > 1 ? Method::lattice : method_of_one_axis(),
                   .cost = pricing.cost,
                   .results = information_.states(reached_)};
    // Candidates have mostly passed the constraints behind the lattice already, so those go last.
    for (const bool in_lattice : {false, true}) {
      for (const Item& item : items_) {
        if ((item.axis < dimension) == in_lattice) {
          plan.checked.push_back(item.constraint);
        }
      }
    }
    for (const std::size_t index : pricing.sieved) {
      plan.sieved.push_back(items_[index].constraint);
    }
    return plan;
  }

  /// The other methods are what a lattice of one dimension comes to.
  [[nodiscard]] Method method_of_one_axis() const {
    if (axes_[0] == no_item || is_range_of_states(items_[axes_[0]])) {
      return Method::scan;
    }
    return inequality_of(0).limit() == 0 ? Method::algebra : Method::stepping;
  }

  Modulus known_;
  Modulus reached_;
  double calls_;
  std::optional<Method> method_;
  Inequality trivial_;
  Information information_;
  std::vector<Item> items_;  // The likeliest to fail first.
  Indices axes_;             // The item behind each axis, in the order that they join the lattice.
};

}  // namespace gridwit::lcg::detail
