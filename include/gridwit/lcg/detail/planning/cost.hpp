// The cost model: rough times in nanoseconds. They only rank the choices, and no answer depends on
// them.
#pragma once

#include <gridwit/core/detail/compiler.hpp>
#include <limits>

namespace gridwit::lcg::detail::cost {

inline constexpr double unbounded = std::numeric_limits<double>::infinity();

/// Checking one state against the constraints.
inline constexpr double candidate = 12;
/// Building one table of the sieve.
inline constexpr double sieve_table = 8000;
/// Sieving one block of states.
constexpr double block(double tables) { return 15 + 4 * tables; }
/// Adding the last dimension to a reduced lattice.
constexpr double reduction(double dimension) { return 3000 + 250 * dimension * dimension; }
/// Starting to enumerate one box, and visiting one node of it.
constexpr double box(double dimension) { return 40 + 12 * dimension; }
constexpr double node(double dimension) { return 25 + 2 * dimension; }
/// The same for a node that is taken in a batch.
constexpr double batched_node(double dimension) { return 12 + dimension / 4; }
/// One tour of block reduction.
constexpr double tour(double dimension) { return 100 * dimension * dimension * dimension; }

}  // namespace gridwit::lcg::detail::cost
