// The fields that a generator lays: one for each seed.
#pragma once

#include <cstddef>
#include <gridwit/core/error.hpp>
#include <gridwit/core/kernel.hpp>
#include <gridwit/lcg/generator.hpp>
#include <gridwit/mines/field.hpp>
#include <gridwit/mines/seeded/detail/placement/cell_bitset.hpp>
#include <gridwit/mines/seeded/detail/placement/placer.hpp>
#include <gridwit/mines/seeded/rule.hpp>

namespace gridwit::mines {

class SeededFields;

namespace detail {

[[nodiscard]] inline const Placer& placer_of(const SeededFields& fields) noexcept;

inline void check_same_size(Size of_view, Size of_fields) {
  if (of_view != of_fields) {
    gridwit::detail::refuse("the position is ", of_view, ", but the fields are ", of_fields);
  }
}

}  // namespace detail

/// A generator, a placement rule, a size and a number of mines. Made by `seeded_fields`.
class SeededFields {
 public:
  explicit SeededFields(const detail::Placer& placer) noexcept : placer_(placer) {}

  [[nodiscard]] const lcg::Generator& generator() const noexcept { return placer_.generator(); }
  [[nodiscard]] Size size() const noexcept { return placer_.size(); }
  [[nodiscard]] int mines() const noexcept { return placer_.mines(); }

  /// Throws an `InputError` if the seed lays no field, as under a generator so poor that it never
  /// names enough different cells.
  [[nodiscard]] Field field(lcg::Seed seed) const {
    detail::CellBitset mines(size());
    lay_or_refuse(seed, mines);
    Field laid(size());
    for (const Cell cell : Cells(size())) {
      if (mines.contains(detail::cell_index(size(), cell))) {
        laid.add_mine(cell);
      }
    }
    return laid;
  }

  /// The generator's state once the field of `seed` is laid, from which its next game starts.
  /// Throws an `InputError` if the seed lays no field.
  [[nodiscard]] lcg::State state_after(lcg::Seed seed) const {
    detail::CellBitset mines(size());
    return placer_.step().jump(lay_or_refuse(seed, mines))(generator().state_of(seed));
  }

 private:
  friend const detail::Placer& detail::placer_of(const SeededFields&) noexcept;

  std::size_t lay_or_refuse(lcg::Seed seed, detail::CellBitset& field) const {
    if (const auto placements = placer_.lay(generator().state_of(seed), field)) {
      return *placements;
    }
    gridwit::detail::refuse("from seed ", seed, ", ", generator().name, " never names ", mines(),
                            " different cells of a ", size(), " board");
  }

  detail::Placer placer_;
};

inline const detail::Placer& detail::placer_of(const SeededFields& fields) noexcept {
  return fields.placer_;
}

/// The fields that `generator` lays by `Rule`. All the work on them uses `kernel`.
/// Throws an `InputError` if the size is past `max_side` or the mines do not fit.
template <PlacementRule Rule = CrazyRule>
[[nodiscard]] SeededFields seeded_fields(const lcg::Generator& generator, Size size, int mines,
                                         Kernel kernel = best_kernel()) {
  detail::check_room({size, mines}, FirstCell::unprotected, {});
  return SeededFields(detail::Placer(generator, Rule{}, size, mines, kernel));
}

}  // namespace gridwit::mines
