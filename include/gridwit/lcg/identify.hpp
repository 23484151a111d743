// Finds which presets could have made what was seen.
#pragma once

#include <concepts>
#include <gridwit/core/expected.hpp>
#include <gridwit/lcg/presets.hpp>
#include <gridwit/lcg/solve.hpp>
#include <optional>
#include <type_traits>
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

namespace detail {

/// Solves the problem of each preset for which `describe` says true. Nothing if it never does.
template <std::predicate<Problem&> Describe>
[[nodiscard]] std::optional<Identity> solve_each_preset(Describe describe,
                                                        const SolveOptions& options) {
  Identity identity;
  bool described = false;
  for (const Generator& preset : presets) {
    Problem problem(preset);
    if (!describe(problem)) {
      continue;
    }
    described = true;
    Found found = solve(problem, options);
    if (!found.solutions.empty()) {
      identity.matches.push_back({preset, std::move(found)});
    } else if (!found.complete()) {
      identity.undecided.push_back(preset);
    }
  }
  return described ? std::optional(std::move(identity)) : std::nullopt;
}

/// When every preset refuses, this one's complaint is the least likely to be about itself alone.
inline constexpr const Generator& widest_preset = mmix;

}  // namespace detail

/// Solves the problem that `describe` writes, once for each preset and with the full `options` each
/// time. A preset that lacks the draws or the values is ruled out; if all do, that `InputError` is
/// thrown.
template <std::invocable<Problem&> Describe>
[[nodiscard]] Identity identify(Describe describe,
                                const SolveOptions& options = {.max_solutions = 16}) {
  static_assert(GRIDWIT_EXCEPTIONS || std::is_void_v<Describe>,
                "identify rules presets out by their exceptions. Without those, use try_identify.");
  const auto describes = [&](Problem& problem) {
    return !gridwit::detail::error_from([&] { describe(problem); });
  };
  std::optional<Identity> identity = detail::solve_each_preset(describes, options);
  if (!identity) {
    Problem widest(detail::widest_preset);
    describe(widest);
  }
  return std::move(identity).value_or(Identity{});
}

/// The same for a `describe` that returns an `Expected`, such as that of `try_read_observations`.
/// If that is an error for every preset, it returns the error.
template <std::invocable<Problem&> Describe>
Expected<Identity> try_identify(Describe describe,
                                const SolveOptions& options = {.max_solutions = 16}) {
  const auto describes = [&](Problem& problem) { return describe(problem).has_value(); };
  std::optional<Identity> identity = detail::solve_each_preset(describes, options);
  if (!identity) {
    Problem widest(detail::widest_preset);
    if (const auto described = describe(widest); !described) {
      return described.error();
    }
  }
  return std::move(identity).value_or(Identity{});
}

}  // namespace gridwit::lcg
