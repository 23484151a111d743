// Finds which presets could have made what was seen.
#pragma once

#include <concepts>
#include <cstddef>
#include <gridwit/core/error.hpp>
#include <gridwit/lcg/presets.hpp>
#include <gridwit/lcg/solve.hpp>
#include <utility>
#include <vector>

namespace gridwit::lcg {

struct Match {
  Generator generator;
  Found found;
};

struct Identity {
  /// The presets that fit, in the order of `presets`.
  std::vector<Match> matches{};
  /// Those whose search stopped at a limit before it found a state.
  std::vector<Generator> undecided{};
};

/// Solves the problem that `describe` writes, once for each preset and with the full `options` each
/// time. A preset that lacks the draws or the values is ruled out; if all do, that `InputError` is
/// thrown.
template <std::invocable<Problem&> Describe>
[[nodiscard]] Identity identify(Describe describe,
                                const SolveOptions& options = {.max_solutions = 16}) {
  Identity identity;
  std::size_t refusals = 0;
  for (const Generator& preset : presets) {
    Problem problem(preset);
    try {
      describe(problem);
    } catch (const InputError&) {
      ++refusals;
      continue;
    }
    Found found = solve(problem, options);
    if (!found.solutions.empty()) {
      identity.matches.push_back({preset, std::move(found)});
    } else if (!found.complete()) {
      identity.undecided.push_back(preset);
    }
  }
  if (refusals == presets.size()) {
    Problem widest(mmix);  // Its complaint is the least likely to be about one preset alone.
    describe(widest);
  }
  return identity;
}

}  // namespace gridwit::lcg
