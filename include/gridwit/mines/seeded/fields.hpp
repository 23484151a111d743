// The fields that a generator lays: one for each seed.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <gridwit/core/error.hpp>
#include <gridwit/core/kernel.hpp>
#include <gridwit/lcg/generator.hpp>
#include <gridwit/mines/field.hpp>
#include <gridwit/mines/seeded/detail/cell_bits.hpp>
#include <gridwit/mines/seeded/detail/placer.hpp>
#include <gridwit/mines/seeded/rule.hpp>
#include <optional>
#include <string>

namespace gridwit::mines {

namespace detail {

inline void check_same_size(Size of_view, Size of_fields) {
  if (of_view != of_fields) {
    throw InputError("the position is " + to_string(of_view) + ", but the fields are " +
                     to_string(of_fields));
  }
}

}  // namespace detail

/// A generator, a placement rule, a size and a number of mines. Made by `seeded_fields`.
class SeededFields {
 public:
  /// Throws an `InputError` if the mines do not fit.
  SeededFields(const detail::Placer& placer, int mines) : placer_(placer), mines_(mines) {
    detail::check_room({size(), mines}, FirstCell::unprotected, {});
  }

  [[nodiscard]] const lcg::Generator& generator() const noexcept { return placer_.generator(); }
  [[nodiscard]] Size size() const noexcept { return placer_.size(); }
  [[nodiscard]] int mines() const noexcept { return mines_; }

  /// A poor generator may never name enough different cells. A seed lays no field if this many
  /// placements do not suffice, which for a sound one has a chance below 10^-20.
  [[nodiscard]] std::size_t max_placements() const noexcept {
    return detail::Placer::block_size * static_cast<std::size_t>(size().area());
  }

  /// Throws an `InputError` if the seed lays no field.
  [[nodiscard]] Field field(lcg::Seed seed) const {
    detail::CellBits mines(size());
    lay_or_throw(seed, mines);
    Field laid(size());
    for (const Cell cell : Cells(size())) {
      if (mines.contains(detail::number_of(size(), cell))) {
        laid.add_mine(cell);
      }
    }
    return laid;
  }

  /// The generator's state once the field of `seed` is laid, from which its next game starts.
  /// Throws an `InputError` if the seed lays no field.
  [[nodiscard]] lcg::State state_after(lcg::Seed seed) const {
    detail::CellBits mines(size());
    return placer_.step().jump(lay_or_throw(seed, mines))(generator().state_of(seed));
  }

  /// Not for users: the parts that candidates and searches are built from.
  [[nodiscard]] const detail::Placer& placer() const noexcept { return placer_; }

  /// Not for users: sets `mines` to the field of `state`, and returns the placements that it took.
  [[nodiscard]] std::optional<std::size_t> lay(lcg::State state, detail::CellBits& mines) const {
    mines.clear();
    std::array<std::uint32_t, detail::Placer::block_size> cells;
    const std::size_t limit = max_placements();
    std::size_t placed = 0;
    for (int missing = mines_; missing > 0; ++placed) {
      if (placed % cells.size() == 0) {
        if (placed == limit) {
          return std::nullopt;
        }
        placer_.place_block(state, cells);
      }
      missing -= static_cast<int>(mines.insert(cells[placed % cells.size()]));
    }
    return placed;
  }

 private:
  std::size_t lay_or_throw(lcg::Seed seed, detail::CellBits& mines) const {
    if (const auto placements = lay(generator().state_of(seed), mines)) {
      return *placements;
    }
    throw InputError("from seed " + std::to_string(seed) + ", " + std::string(generator().name) +
                     " never names " + std::to_string(mines_) + " different cells of a " +
                     to_string(size()) + " board");
  }

  detail::Placer placer_;
  int mines_;
};

/// The fields that `generator` lays by `Rule`. All the work on them uses `kernel`.
/// Throws an `InputError` if the size is past `max_side` or the mines do not fit.
template <PlacementRule Rule = CrazyRule>
[[nodiscard]] SeededFields seeded_fields(const lcg::Generator& generator, Size size, int mines,
                                         Kernel kernel = best_kernel()) {
  return {detail::Placer(generator, Rule{}, detail::checked_size(size), kernel), mines};
}

}  // namespace gridwit::mines
