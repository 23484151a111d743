// Random fields that fit a position.
#pragma once

#include <cstddef>
#include <cstdint>
#include <gridwit/core/limits.hpp>
#include <gridwit/core/random.hpp>
#include <gridwit/mines/detail/analysis.hpp>
#include <gridwit/mines/detail/frontier/field_sampler.hpp>
#include <gridwit/mines/field.hpp>
#include <gridwit/mines/view.hpp>
#include <optional>
#include <vector>

namespace gridwit::mines {

struct SampleOptions {
  std::size_t count = 1;
  std::uint64_t seed = 0;
  /// Bounds the counting that comes before the first draw, as for `probabilities`.
  Limits limits{};
};

/// Independent, exactly uniform draws from the fields that fit the view, or nothing if a limit
/// was reached. Throws an `InputError` if no field fits or the total is not known.
[[nodiscard]] inline std::optional<std::vector<Field>> sample_fields(
    const View& view, const SampleOptions& options = {}) {
  detail::Analysis analysis;
  detail::raise_if(analysis.run(view, options.limits));
  if (!analysis.exact) {
    return std::nullopt;
  }
  Random random(options.seed);
  detail::FieldSampler sampler(analysis.board, analysis.counter, random);
  std::vector<Field> fields;
  while (fields.size() < options.count) {
    fields.push_back(sampler.draw());
  }
  return fields;
}

}  // namespace gridwit::mines
