// Chooses the stages of a search. A state's remainder by a divisor of the modulus follows a
// recurrence of its own, so it can be found first and then lifted to the whole state. That pays
// when clues bear on the low bits, or turn into narrow bands once the low bits are given.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridwit/lcg/detail/stage_planner.hpp>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace gridwit::lcg::detail {

struct Plan {
  std::vector<StagePlan> stages{};
  Method method = Method::scan;
  double cost = 0;
};

/// The lists of divisors at which it may pay to pause, longest first. Each ends with the depth of
/// all the clues together; above that, every state fits alike.
[[nodiscard]] inline std::vector<std::vector<Modulus>> routes_for(std::span<const Clue> clues) {
  Modulus depth(1);
  Modulus remainders(1);  // What periodic clues need in order to become narrow bands.
  for (const Clue& clue : clues) {
    depth = lcm(depth, clue.depth());
    if (clue.is_periodic()) {
      const Modulus shared = gcd(clue.period(), clue.window());
      remainders = lcm(remainders, shared / gcd(shared, clue.view().multiplier()));
    }
  }
  Modulus shallow = remainders;  // What settles every clue that does not need the whole depth.
  for (const Clue& clue : clues) {
    shallow = clue.depth() == depth ? shallow : lcm(shallow, clue.depth());
  }
  const bool by_remainders = remainders != Modulus(1) && remainders != depth;
  const bool by_shallow = shallow != remainders && shallow != depth;
  std::vector<std::vector<Modulus>> routes;
  if (by_remainders && by_shallow) {
    routes.push_back({remainders, shallow, depth});
  }
  if (by_remainders) {
    routes.push_back({remainders, depth});
  }
  if (by_shallow) {
    routes.push_back({shallow, depth});
  }
  routes.push_back({depth});
  return routes;
}

class Planner {
 public:
  /// Plans searches among the residues of `modulus`, by `method` wherever it can be used.
  /// The watch must outlive it.
  Planner(Modulus modulus, std::optional<Method> method, gridwit::detail::Watch& watch)
      : modulus_(modulus), method_(method), watch_(&watch) {}

  /// The cheapest search for those that pass `clues`. Precondition: each clue allows something.
  [[nodiscard]] Plan plan(std::span<const Clue> clues) const {
    constexpr double not_worth_bettering = 30'000;
    auto routes = routes_for(clues);
    if (method_ && method_ != Method::lifting) {
      routes.erase(routes.begin(), routes.end() - 1);
    } else if (method_ && routes.size() > 1) {
      routes.pop_back();
    }
    Plan best = plan_route(clues, routes[0], cost::unbounded);
    for (std::size_t i = 1; i < routes.size() && best.cost > not_worth_bettering; ++i) {
      if (Plan other = plan_route(clues, routes[i], best.cost / 2); other.cost < best.cost) {
        best = std::move(other);
      }
    }
    return best;
  }

  /// A clue such as "3 or 200" makes a wide band, while each of its pieces makes a narrow one.
  /// Returns a list of clues for each piece of the most scattered clue, if searching them one by
  /// one looks cheaper than `whole_cost`; else nothing.
  [[nodiscard]] std::vector<std::vector<Clue>> split(const std::vector<Clue>& clues,
                                                     double whole_cost) const {
    constexpr double worth_trying = 3e6;
    const auto scattered =
        std::max_element(clues.begin(), clues.end(), [](const Clue& left, const Clue& right) {
          return gain_from_splitting(left) < gain_from_splitting(right);
        });
    if (whole_cost < worth_trying || watch_->stopped() || clues.empty() ||
        gain_from_splitting(*scattered) <= 1) {
      return {};
    }
    std::vector<std::vector<Clue>> parts;
    for (const Interval piece : scattered->allowed()) {
      parts.push_back(clues);
      parts.back()[static_cast<std::size_t>(scattered - clues.begin())] =
          Clue(scattered->view(), scattered->period(), Intervals(piece));
    }
    const bool pays = plan(parts[0]).cost * static_cast<double>(parts.size()) < whole_cost;
    return pays ? parts : std::vector<std::vector<Clue>>{};
  }

 private:
  /// How many times narrower the pieces' bands are in all than the one around them.
  [[nodiscard]] static double gain_from_splitting(const Clue& clue) {
    constexpr std::size_t most_pieces = 64;
    const Intervals& allowed = clue.allowed();
    if (allowed.piece_count() == 1 || allowed.piece_count() > most_pieces) {
      return 1;
    }
    const Arc hull = clue.is_periodic() ? Arc{0, clue.period().max()} : allowed.hull(clue.window());
    return (static_cast<double>(hull.span) + 1) / allowed.size();
  }

  [[nodiscard]] Plan plan_route(std::span<const Clue> clues, std::vector<Modulus> route,
                                double budget) const {
    const bool lifts = route.size() > 1;
    if (route.back() != modulus_) {
      route.push_back(modulus_);
    }
    Plan plan;
    Modulus known(1);
    double calls = 1;
    for (const Modulus reached : route) {
      plan.stages.push_back(
          StagePlanner(clues, known, reached, calls).plan(method_, budget, *watch_));
      plan.cost += plan.stages.back().cost;
      calls = plan.stages.back().results;
      known = reached;
    }
    plan.method = lifts ? Method::lifting : plan.stages[0].method;
    return plan;
  }

  Modulus modulus_;
  std::optional<Method> method_;
  gridwit::detail::Watch* watch_;
};

}  // namespace gridwit::lcg::detail
