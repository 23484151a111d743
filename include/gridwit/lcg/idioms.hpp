// Finds how values were drawn, where that is not known, by trying the usual ways.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <gridwit/detail/budget.hpp>
#include <gridwit/lcg/parse_values.hpp>
#include <gridwit/lcg/solve.hpp>
#include <optional>
#include <span>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

namespace gridwit::lcg {

/// A generator and a draw that give the values.
struct Idiom {
  Draw draw;
  /// What was seen, read as that draw on that generator.
  Problem problem;
  Found found{};
};

struct Idioms {
  /// Those that a small seed explains come first. `found.estimate.spare_bits` allows for how many
  /// others were tried.
  std::vector<Idiom> matches{};
  /// False if a limit left some undecided, and no match was found that is beyond chance.
  bool complete = true;
  /// Whether some were passed over because random values would often fit them too.
  bool too_few_values = false;
};

struct IdiomOptions {
  /// By default the presets, with the two of libc++.
  std::vector<Generator> generators{};
  Base base = Base::decimal;
  int threads = 1;
  /// For all the searches together.
  Limits limits{};
};

namespace detail {

/// The numbers of values that a draw is likely to have had, if `count` of them reached `span`.
[[nodiscard]] inline std::vector<std::uint64_t> likely_bounds(std::uint64_t span,
                                                              std::size_t count) {
  std::vector<std::uint64_t> round{3,  5,  6,  7,  12,  20,  24,  26,  36,
                                   37, 50, 52, 60, 101, 200, 360, 500, span + 1};
  for (int bits = 1; bits < 32; ++bits) {
    round.push_back(std::uint64_t{1} << bits);
  }
  for (std::uint64_t power = 10; power <= 1'000'000'000; power *= 10) {
    round.push_back(power);
  }
  sort_distinct(round);
  // So many values of a larger bound would hardly all have been so small.
  std::erase_if(round, [&](std::uint64_t bound) {
    return bound <= span || bound < 2 ||
           std::pow((static_cast<double>(span) + 1) / static_cast<double>(bound), count) < 1e-3;
  });
  round.resize((std::min<std::size_t>)(round.size(), 4));
  return round;
}

/// Whether two draws are one and the same on these generators.
[[nodiscard]] inline bool are_alike(const Idiom& one, const Idiom& other) {
  const auto key = [](const Idiom& idiom) {
    const Sampler sampler = sampler_for(idiom.problem.generator(), idiom.draw);
    const bool scales = sampler.mapping == Mapping::scale ||
                        (sampler.goes_by_real() && sampler.steps() == 1) ||
                        sampler.mapping == Mapping::scale_real;
    return std::tuple(sampler.step, idiom.problem.generator().seeding, sampler.field.modulus,
                      sampler.field.shift, scales ? Mapping::scale : sampler.mapping,
                      idiom.draw.argument, idiom.draw.offset);
  };
  return key(one) == key(other);
}

[[nodiscard]] inline std::vector<Idiom> idioms_to_try(std::string_view text,
                                                      std::span<const Draw> draws,
                                                      const IdiomOptions& options, Idioms& result) {
  std::vector<Generator> generators = options.generators;
  if (generators.empty()) {
    generators.assign(presets.begin(), presets.end());
    generators.insert(generators.end(), {minstd0_libcxx, minstd_libcxx});
  }
  std::vector<Idiom> idioms;
  for (const Generator& generator : generators) {
    for (const Draw draw : draws) {
      Idiom idiom{draw, Problem(generator)};
      if (!try_read_observations(idiom.problem, text, draw, options.base) ||
          std::ranges::any_of(idioms,
                              [&](const Idiom& earlier) { return are_alike(earlier, idiom); })) {
        continue;
      }
      if (!estimate(idiom.problem).may_be_chance()) {
        idioms.push_back(std::move(idiom));
      } else if (std::ranges::none_of(observations_of(idiom.problem),
                                      [](const Observation& seen) { return seen.ranks.empty(); })) {
        result.too_few_values = true;
      }
    }
  }
  return idioms;
}

}  // namespace detail

/// The draws that plain values such as these are likely to have come from, `raw` aside. For whole
/// numbers those are `bounded`, `mod` and `scaled`, with a few round bounds, counting from 0 or 1.
[[nodiscard]] inline std::vector<Draw> usual_draws(std::string_view text,
                                                   Base base = Base::decimal) {
  std::vector<Value> values;
  for (const std::string_view word : observation_words(text)) {
    if (const auto value = detail::try_parse_value(word, raw, base)) {
      values.push_back(*value);
    } else if (detail::try_parse_value(word, real, base)) {
      return {java_float, real, uniform_real};
    }
  }
  if (values.empty()) {
    return {};
  }
  const auto [least, most] = std::minmax_element(values.begin(), values.end());
  if (least->is_negative() || *most > UINT32_MAX) {
    return {java_long};
  }
  std::vector<Draw> draws;
  for (std::uint32_t first = 0; first <= (std::min)(least->as<std::uint32_t>(), 1U); ++first) {
    for (const std::uint64_t bound :
         detail::likely_bounds(most->as<std::uint64_t>() - first, values.size())) {
      draws.insert(draws.end(),
                   {bounded(bound) + first, mod(bound) + first, scaled(bound) + first});
    }
  }
  return draws;
}

/// Tries each of `draws` on each generator, with the words of `text` as `read_observations` takes
/// them. They take turns with ever more work, and it ends with the turn that finds a match beyond
/// chance. A pair that cannot read the words is ruled out.
[[nodiscard]] inline Idioms find_idioms(std::string_view text, std::span<const Draw> draws,
                                        const IdiomOptions& options = {}) {
  gridwit::detail::Budget budget(options.limits);
  Idioms result;
  std::vector<Idiom> open = detail::idioms_to_try(text, draws, options, result);
  const double bits_of_choice = std::log2(static_cast<double>(open.size()));
  bool is_sure = false;
  for (std::uint64_t work = 1U << 17U; !open.empty() && !is_sure && budget.spend(0); work *= 8) {
    std::vector<Idiom> undecided;
    for (Idiom& idiom : open) {
      Limits limits = budget.rest();
      limits.work = (std::min)(work, limits.work.value_or(work));
      if (budget.spend(0)) {
        idiom.found = solve(idiom.problem,
                            {.max_solutions = 16, .threads = options.threads, .limits = limits});
        budget.spend(idiom.found.work);
      }
      if (!idiom.found.solutions.empty()) {
        idiom.found.estimate.spare_bits -= bits_of_choice;
        is_sure = is_sure || !idiom.found.estimate.may_be_chance();
        result.matches.push_back(std::move(idiom));
      } else if (!idiom.found.complete()) {
        undecided.push_back(std::move(idiom));
      }
    }
    open = std::move(undecided);
  }
  std::stable_partition(result.matches.begin(), result.matches.end(), [](const Idiom& idiom) {
    return idiom.found.solutions[0].seed.value_or(~Seed{0}) <= UINT32_MAX;
  });
  result.complete = open.empty() || is_sure;
  return result;
}

}  // namespace gridwit::lcg
