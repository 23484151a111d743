// What the scan for `when` looks for: a byte at each of a few steps, in a range.
//
// A constraint on a state asks that the fraction (y mod d) / d lie in some range. The first values
// of a problem mostly read their states alike, so one byte a step, the top of that fraction, serves
// them all. For dice, whose faces take about 43 bytes each:
//
//     step     0    1    2    3    4    5
//     byte    201   17   96  130   22  240         the faces 0, 2, 3 come at step 1
//     tests       0..43  84..128  127..171
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <gridwit/lcg/detail/constraints/preimage.hpp>
#include <gridwit/lcg/detail/draws/observation.hpp>
#include <optional>
#include <span>
#include <vector>

namespace gridwit::lcg::detail {

struct Fingerprint {
  /// The byte `offset` steps on is from `low` to `low + span`, mod 256.
  struct Test {
    std::size_t offset;
    std::uint8_t low, span;
  };

  static constexpr std::size_t max_offset = 48, max_tests = 16;

  /// From a place to the state that is read at offset zero.
  Recurrence to_first;
  /// Its map takes a state to y. Its set is of no account.
  Constraint reader;
  std::vector<Test> tests{};
  /// The widest of their spans. All are widened to it, which saves a third of a test's work.
  std::uint8_t span = 0;
  /// The tests assume that no state from this one up is read, as that could be drawn again.
  std::optional<State> first_rejected{};
  /// About what fraction of places pass.
  double density = 1;

  /// Whether 64-bit fixed point finds each byte to within one.
  [[nodiscard]] bool is_precise() const noexcept {
    const int bits = reader.modulus().bits();
    return reader.modulus().is_power_of_two()
               ? bits > 0 && (!reader.takes_remainder() || bits <= 52)
               : bits <= (reader.takes_remainder() ? 31 : 52);
  }

  void add_test(const Constraint& constraint, std::size_t offset) {
    if (constraint.map() != reader.map() || constraint.divisor() != reader.divisor()) {
      return;
    }
    const auto [start, extent] = constraint.allowed().cyclic_hull(constraint.divisor());
    const double scale = 256 / constraint.divisor().as_double();
    const double low = static_cast<double>(start) * scale,
                 width = static_cast<double>(extent) * scale;
    constexpr int widest = 224;  // A wider range rules out too little.
    // A byte more at each end covers all rounding.
    if (const auto bytes = static_cast<int>(low + width) - static_cast<int>(low) + 2;
        bytes < widest) {
      tests.push_back({offset, static_cast<std::uint8_t>(static_cast<int>(low) - 1),
                       static_cast<std::uint8_t>(bytes)});
    }
  }

  /// Keeps those of the narrowest tests that together pass the fewest places.
  void choose_tests() {
    constexpr double few = 1e-4;  // Checking so few places costs less than another test.
    std::sort(tests.begin(), tests.end(),
              [](const Test& a, const Test& b) { return a.span < b.span; });
    std::size_t kept = 0;
    for (std::size_t n = 1; n <= (std::min)(tests.size(), max_tests) && density >= few; ++n) {
      if (const double passing = std::pow((tests[n - 1].span + 1) / 256.0, n); passing < density) {
        density = passing;
        span = tests[n - 1].span;
        kept = n;
      }
    }
    tests.resize(kept);
  }
};

/// The fingerprint that reads states as observation `model` does. It covers the first observations,
/// as far as the steps between them are sure. Nothing if it would be of no use.
[[nodiscard]] inline std::optional<Fingerprint> fingerprint_like(
    std::span<const Observation> observations, const Observation& model, const Recurrence& step) {
  constexpr double rare = 0x1p-14;
  const Recurrence none = Recurrence::identity(step.modulus());
  Fingerprint print{observations[0].gap.then(step),
                    first_step_constraint(model.sampler, none, model.ranks)};
  std::size_t offset = 0;
  for (const auto& [gap, sampler, ranks, slack] : observations) {
    for (Recurrence skipped = offset == 0 ? gap : none;
         skipped != gap && offset < Fingerprint::max_offset; ++offset) {
      skipped = skipped.then(step);
    }
    if (slack > 0 || offset >= Fingerprint::max_offset || sampler.steps() == 0) {
      break;
    }
    if (sampler.redraws()) {
      const Constraints ways = redraw_constraints(sampler, none);
      if (ways.size() > 1 || ways[0].density() > rare || ways[0].map() != none ||
          print.reader.map() != none) {
        break;
      }
      print.first_rejected =
          (std::min)(print.first_rejected.value_or(~State{0}), ways[0].allowed().begin()->low);
    }
    if (const Constraint constraint = first_step_constraint(sampler, none, ranks);
        !constraint.allowed().empty()) {
      print.add_test(constraint, offset);
    }
    offset += static_cast<std::size_t>(sampler.steps());
  }
  print.choose_tests();
  return print.is_precise() && !print.tests.empty() ? std::optional(print) : std::nullopt;
}

/// The most selective, if there is any.
[[nodiscard]] inline std::optional<Fingerprint> best_fingerprint(
    std::span<const Observation> observations, const Recurrence& step) {
  std::optional<Fingerprint> best;
  for (const Observation& model :
       observations.first((std::min)(observations.size(), Fingerprint::max_tests))) {
    if (auto print = fingerprint_like(observations, model, step);
        print && (!best || print->density < best->density)) {
      best = std::move(print);
    }
  }
  return best;
}

}  // namespace gridwit::lcg::detail
