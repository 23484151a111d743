// Finds every seed whose field fits a position, anywhere in a generator's period.
#pragma once

#include <gridwit/mines/seeded/detail/search/field_search.hpp>
#include <gridwit/mines/seeded/fields.hpp>
#include <gridwit/mines/seeded/found_seeds.hpp>
#include <gridwit/mines/seeded/search_options.hpp>
#include <gridwit/mines/view.hpp>

namespace gridwit::mines {

/// The seeds whose fields fit `view`, in which a flag counts as a mine.
/// Throws an `InputError` if the view's size or number of mines is not that of `fields`.
[[nodiscard]] inline FoundSeeds find_seeds(const SeededFields& fields, const View& view,
                                           const SeedSearchOptions& options = {}) {
  return detail::FieldSearch(fields, view, options).run();
}

/// Roughly what `find_seeds` would take on one core with AVX2. Takes O(cells) itself.
[[nodiscard]] inline Seconds search_time(const SeededFields& fields, const View& view,
                                         lcg::SeedRange seeds = all_seeds) {
  const detail::ViewConstraints constraints = detail::constraints_of(view, fields);
  return detail::SearchPlan(detail::placer_of(fields), constraints, seeds).time();
}

}  // namespace gridwit::mines
