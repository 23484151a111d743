// What planning hands to the search.
#pragma once

#include <gridwit/lcg/detail/constraints/constraint.hpp>
#include <gridwit/lcg/detail/lattice/lattice.hpp>
#include <gridwit/lcg/method.hpp>
#include <vector>

namespace gridwit::lcg::detail {

/// One step of a search, from a state's remainder by `known` to its remainder by `reached`. The
/// sieve's tables are built only for the plan that wins.
struct StagePlan {
  Modulus known;
  Modulus reached;
  /// Its points are the candidates for z, where the state is low + known * z.
  Lattice lattice;
  /// All that the stage checks, the likeliest to fail first.
  Constraints checked{};
  /// Those that also get a table in the sieve.
  Constraints sieved{};
  /// Whether the lattice is for `BatchEnumeration`.
  bool in_batches = false;
  Method method = Method::scan;
  /// The time of all its calls together, in the unit of cost.hpp.
  double cost = 0;
  /// About how many remainders it finds in all.
  double results = 0;
};

/// Stages from the remainder by 1 to the whole state.
struct Plan {
  std::vector<StagePlan> stages{};
  Method method = Method::scan;
  double cost = 0;
};

}  // namespace gridwit::lcg::detail
