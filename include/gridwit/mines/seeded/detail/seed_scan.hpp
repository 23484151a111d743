// Tries seeds one by one, for a range that is a small part of the period.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <gridwit/lcg/seed_range.hpp>
#include <gridwit/mines/seeded/detail/cell_bits.hpp>
#include <gridwit/mines/seeded/detail/cycles.hpp>
#include <gridwit/mines/seeded/detail/evidence.hpp>
#include <gridwit/mines/seeded/detail/matches.hpp>
#include <gridwit/mines/seeded/detail/placer.hpp>
#include <span>

namespace gridwit::mines::detail {

/// A batch of seeds makes its placements in step, and each drops out when it names a safe cell.
/// That takes no branch, and no seed waits for another. Only the survivors lay whole fields.
class SeedScan {
 public:
  /// Both must outlive the scan.
  SeedScan(const Placer& placer, const Evidence& evidence)
      : placer_(&placer), evidence_(&evidence), mines_(placer.size()) {}

  /// Adds the seeds of `seeds` whose fields fit, until `matches` is closed.
  void scan(Stretch seeds, Matches& matches) {
    const lcg::Generator& generator = placer_->generator();
    for (std::uint64_t done = 0; done < seeds.length && !matches.closed(); done += batch_size) {
      const std::size_t size = std::min<std::uint64_t>(seeds.length - done, batch_size);
      for (std::size_t i = 0; i < size; ++i) {
        seeds_[i] = seeds.first + done + i;
        states_[i] = generator.state_of(seeds_[i]);
      }
      for (const lcg::Seed seed : std::span(seeds_).first(sift(size))) {
        check(seed, matches);
      }
    }
  }

 private:
  static constexpr std::size_t batch_size = 1024;

  /// Moves the survivors to the front, and returns how many there are.
  std::size_t sift(std::size_t size) {
    const CellBits& safe = evidence_->safe();
    const int rounds = evidence_->safe_count() > 0 ? placer_->mines() : 0;
    for (int round = 0; round < rounds && size > 0; ++round) {
      placer_->place_each(std::span(states_).first(size), cells_);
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

  void check(lcg::Seed seed, Matches& matches) {
    if (matches.closed()) {
      return;
    }
    if (!placer_->lay(placer_->generator().state_of(seed), mines_)) {
      matches.check_limits();
    } else if (!mines_.meets(evidence_->safe()) &&
               evidence_->is_met_by([this](std::uint32_t cell) { return mines_.contains(cell); })) {
      matches.add_seed(seed);
    }
  }

  const Placer* placer_;
  const Evidence* evidence_;
  CellBits mines_;
  std::array<lcg::Seed, batch_size> seeds_{};
  std::array<lcg::State, batch_size> states_{};
  std::array<std::uint32_t, batch_size> cells_{};
};

}  // namespace gridwit::mines::detail
