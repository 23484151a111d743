// Chooses the stages of a search. A state's remainder by a divisor of the modulus follows a
// recurrence of its own, so it can be found first and then lifted to the whole state. That pays
// when clues bear on the low bits, or turn into narrow bands once the low bits are given.
#pragma once

#include <algorithm>
#include <gridwit/core/kernel.hpp>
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

[[nodiscard]] inline Plan plan_route(std::span<const Clue> clues, std::vector<Modulus> route,
                                     Modulus modulus, std::optional<Method> method, double rival) {
  const bool lifts = route.size() > 1;
  if (route.back() != modulus) {
    route.push_back(modulus);
  }
  Plan plan;
  Modulus known(1);
  double calls = 1;
  for (const Modulus reached : route) {
    plan.stages.push_back(StagePlanner(clues, known, reached, calls).plan(method, rival));
    plan.cost += plan.stages.back().cost;
    calls = plan.stages.back().results;
    known = reached;
  }
  plan.method = lifts ? Method::lifting : plan.stages[0].method;
  return plan;
}

/// The cheapest search for the residues of `modulus` that pass `clues`, or the cheapest by `method`
/// if it can be used. Precondition: each clue allows something.
[[nodiscard]] inline Plan plan_search(std::span<const Clue> clues, Modulus modulus,
                                      std::optional<Method> method, Kernel kernel) {
  constexpr double not_worth_bettering = 30'000;
  auto routes = routes_for(clues);
  if (method && method != Method::lifting) {
    routes.erase(routes.begin(), routes.end() - 1);
  } else if (method && routes.size() > 1) {
    routes.pop_back();
  }
  Plan best{.cost = cost::unbounded};
  for (const auto& route : routes) {
    if (best.cost > not_worth_bettering) {
      Plan plan = plan_route(clues, route, modulus, method, best.cost / 2);
      if (plan.cost < best.cost || best.stages.empty()) {
        best = std::move(plan);
      }
    }
  }
  for (StagePlan& part : best.stages) {
    if (!part.sieved.empty()) {
      part.stage.sieve.emplace(part.sieved, part.stage.stride(), kernel);
    }
  }
  return best;
}

}  // namespace gridwit::lcg::detail
