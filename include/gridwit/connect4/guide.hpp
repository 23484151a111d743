// Advice for the exact solver. It changes how long a solve takes, and never its result.
#pragma once

#include <functional>
#include <gridwit/connect4/position.hpp>

namespace gridwit::connect4 {

/// Estimates the mover's score, in hundredths. The solver asks only near the root, where a good
/// first move saves the most. Each thread works with a copy of its own.
template <Geometry G>
using Guide = std::function<int(const BasicPosition<G>&)>;

}  // namespace gridwit::connect4
