// The seed method: tries each seed of a range, and drops it at its first mine on a safe cell.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <gridwit/lcg/seed_range.hpp>
#include <gridwit/mines/seeded/detail/placement/cell_bitset.hpp>
#include <gridwit/mines/seeded/detail/placement/placer.hpp>
#include <gridwit/mines/seeded/detail/search/segment.hpp>
#include <gridwit/mines/seeded/detail/search/solution_collector.hpp>
#include <gridwit/mines/seeded/detail/search/view_constraints.hpp>
#include <span>

namespace gridwit::mines::detail {

/// A batch of seeds makes its placements in lockstep, so that the processor overlaps them, and the
/// batch is compacted after each round. Only the survivors lay whole fields.
class SeedScan {
 public:
  /// Both must outlive the scan.
  SeedScan(const Placer& placer, const ViewConstraints& constraints)
      : placer_(&placer), constraints_(&constraints), mines_(placer.size()) {}

  /// Adds the seeds of `seeds` whose fields fit, until `found` is finished.
  void scan(Segment seeds, SolutionCollector& found) {
    const lcg::Generator& generator = placer_->generator();
    for (std::uint64_t done = 0; done < seeds.length && !found.finished(); done += batch_size) {
      const auto size =
          static_cast<std::size_t>(std::min<std::uint64_t>(seeds.length - done, batch_size));
      for (std::size_t i = 0; i < size; ++i) {
        seeds_[i] = seeds.first + done + i;
        states_[i] = generator.state_of(seeds_[i]);
      }
      for (const lcg::Seed seed : std::span(seeds_).first(filter_batch(size))) {
        check(seed, found);
      }
    }
  }

 private:
  static constexpr std::size_t batch_size = 1024;

  /// Makes a placement for each mine. Moves the seeds that named no safe cell to the front, and
  /// returns how many there are.
  std::size_t filter_batch(std::size_t size) {
    const CellBitset& safe = constraints_->safe();
    const int rounds = constraints_->safe_count() > 0 ? placer_->mines() : 0;
    for (int round = 0; round < rounds && size > 0; ++round) {
      placer_->place_each(std::span(states_).first(size), cells_);
      // Every seed is copied, and one that is dropped is overwritten: no branch to mispredict.
      std::size_t kept = 0;
      for (std::size_t i = 0; i < size; ++i) {
        seeds_[kept] = seeds_[i];
        states_[kept] = states_[i];
        kept += static_cast<std::size_t>(!safe.contains(cells_[i]));
      }
      size = kept;
    }
    return size;
  }

  void check(lcg::Seed seed, SolutionCollector& found) {
    if (found.finished()) {
      return;
    }
    if (!placer_->lay(placer_->generator().state_of(seed), mines_)) {
      found.check_limits();
    } else if (!mines_.intersects(constraints_->safe()) &&
               constraints_->satisfied_by(
                   [this](std::uint32_t cell) { return mines_.contains(cell); })) {
      found.add_seed(seed);
    }
  }

  const Placer* placer_;
  const ViewConstraints* constraints_;
  CellBitset mines_;
  std::array<lcg::Seed, batch_size> seeds_{};
  std::array<lcg::State, batch_size> states_{};
  std::array<std::uint32_t, batch_size> cells_{};
};

}  // namespace gridwit::mines::detail
