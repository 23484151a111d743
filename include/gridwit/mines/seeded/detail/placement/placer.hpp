// Lays mines. The placement rule is type-erased: only the innermost loop is compiled for each rule,
// and the searches and players are compiled once.
#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <gridwit/core/kernel.hpp>
#include <gridwit/detail/simd/vector.hpp>
#include <gridwit/lcg/generator.hpp>
#include <gridwit/mines/seeded/detail/placement/cell_bitset.hpp>
#include <gridwit/mines/seeded/detail/placement/vector_placer.hpp>
#include <gridwit/mines/seeded/rule.hpp>
#include <optional>
#include <span>

namespace gridwit::mines::detail {

/// Cells are given by index, and a state is the one before a placement's first draw.
class Placer {
 public:
  static constexpr std::size_t block_size = 64;

  template <PlacementRule Rule>
  Placer(const lcg::Generator& generator, Rule /*rule*/, Size size, int mines, Kernel kernel)
      : generator_(generator),
        size_(size),
        mines_(mines),
        dispatch_(kernel),
        draws_(Rule::draws),
        place_each_(&place_each_by<Rule>),
        step_(generator.recurrence.jump(draws_)),
        block_step_(step_.jump(block_size)) {
    if constexpr (RemainderRule<Rule>) {
      if (fits_in_a_lane(generator.modulus())) {
        vectorised_.emplace(generator, Rule::radices(size));
        tabulate_jumps();
      }
    }
  }

  [[nodiscard]] const lcg::Generator& generator() const noexcept { return generator_; }
  [[nodiscard]] Size size() const noexcept { return size_; }
  [[nodiscard]] int mines() const noexcept { return mines_; }
  [[nodiscard]] simd::Dispatcher<> dispatcher() const noexcept { return dispatch_; }
  /// The draws in one placement, and the recurrence that takes them all.
  [[nodiscard]] std::size_t draws() const noexcept { return draws_; }
  [[nodiscard]] const lcg::Recurrence& step() const noexcept { return step_; }
  /// The same placements in vector lanes, if the generator and the rule allow that.
  [[nodiscard]] const std::optional<VectorPlacer>& vectorised() const noexcept {
    return vectorised_;
  }

  /// Makes one placement from each of `states`, and moves it on.
  void place_each(std::span<lcg::State> states, std::span<std::uint32_t> cells) const {
    assert(cells.size() >= states.size());
    place_each_(generator_, size_, states, cells);
  }

  /// The same for one state.
  [[nodiscard]] std::uint32_t place(lcg::State& state) const {
    std::uint32_t cell = 0;
    place_each({&state, 1}, {&cell, 1});
    return cell;
  }

  /// Makes the next `block_size` placements from `state`, and moves it on.
  void place_block(lcg::State& state, std::span<std::uint32_t, block_size> cells) const {
    if (vectorised_) {
      place_block_in_lanes(static_cast<std::uint32_t>(state), cells.data());
      state = block_step_(state);
    } else {
      for (std::uint32_t& cell : cells) {
        cell = place(state);
      }
    }
  }

  /// A poor generator may never name enough different cells. A state lays no field if this many
  /// placements do not suffice, which for a sound one has a chance below 10^-20.
  [[nodiscard]] std::size_t max_placements() const noexcept {
    constexpr std::size_t per_cell = 64;
    static_assert(per_cell % block_size == 0, "A field is laid in whole blocks.");
    return per_cell * static_cast<std::size_t>(size_.area());
  }

  /// Sets `field` to that of `state` and returns the placements that it took, if it lays one.
  [[nodiscard]] std::optional<std::size_t> lay(lcg::State state, CellBitset& field) const {
    field.clear();
    int missing = mines_;
    Block cells;
    for (std::size_t placed = 0; placed < max_placements(); placed += block_size) {
      place_block(state, cells);
      for (std::size_t i = 0; i < block_size; ++i) {
        if (missing == 0) {
          return placed + i;
        }
        missing -= static_cast<int>(field.insert(cells[i]));
      }
    }
    return missing == 0 ? std::optional(max_placements()) : std::nullopt;
  }

 private:
  using Block = std::array<std::uint32_t, block_size>;

  template <PlacementRule Rule>
  static void place_each_by(const lcg::Generator& shared, Size size, std::span<lcg::State> states,
                            std::span<std::uint32_t> cells) {
    const lcg::Generator generator = shared;  // A copy can stay in registers.
    for (std::size_t i = 0; i < states.size(); ++i) {
      Outputs<Rule::draws> outputs;
      for (std::uint64_t& output : outputs) {
        states[i] = generator.recurrence(states[i]);
        output = generator.output(states[i]);
      }
      cells[i] = cell_index(size, Rule::cell(size, outputs));
    }
  }

  void tabulate_jumps() {
    lcg::Recurrence jump = generator_.recurrence;
    for (std::size_t i = 0; i < block_size; ++i, jump = jump.then(step_)) {
      const AffineStep<std::uint32_t> step = affine_step(jump);
      jumps_.multiplier[i] = step.multiplier;
      jumps_.scaled_multiplier[i] = step.scaled_multiplier;
      jumps_.increment[i] = step.increment;
    }
  }

  /// Every lane jumps ahead straight from the block's start, so none waits for another. With d
  /// draws a placement, lane i jumps i * d + 1 steps: to just after the first draw of placement i.
  void place_block_in_lanes(std::uint32_t state, std::uint32_t* cells) const {
    const auto loop = [this, cells]<Kernel K>(simd::On<K>,
                                              std::uint32_t from) GRIDWIT_INLINE_LAMBDA {
      using L = simd::Lanes<std::uint32_t, K>;
      const VectorPlacer vectorised = *vectorised_;  // A copy can stay in registers.
      const L start = from;
      for (std::size_t i = 0; i < block_size; i += L::size) {
        const AffineStep<L> jump{L::load(&jumps_.multiplier[i]),
                                 L::load(&jumps_.scaled_multiplier[i]),
                                 L::load(&jumps_.increment[i])};
        vectorised.cell(vectorised.step(start, jump)).store(cells + i);
      }
    };
    dispatch_(loop, state);
  }

  lcg::Generator generator_;
  Size size_;
  int mines_;
  simd::Dispatcher<> dispatch_;
  std::size_t draws_;
  decltype(&place_each_by<CrazyRule>) place_each_;
  lcg::Recurrence step_;
  lcg::Recurrence block_step_;
  std::optional<VectorPlacer> vectorised_;
  /// From the start of a block to each of its placements, if `vectorised_`.
  AffineStep<Block> jumps_;
};

}  // namespace gridwit::mines::detail
