// Searches the seeds of a reseeded problem. An xor breaks the lattice, but sums and xor carry only
// upward, so a seed still falls into three parts that can be found in turn:
//
//     | high: no xor reaches it, so each place's | middle: | low: found first, from what the  |
//     | state moves evenly, and the sieve works  | counted | values say of the low bits alone |
#pragma once

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <gridwit/detail/budget.hpp>
#include <gridwit/detail/parallel.hpp>
#include <gridwit/lcg/detail/least_kept.hpp>
#include <gridwit/lcg/detail/reseeded/evidence.hpp>
#include <gridwit/lcg/solve_options.hpp>
#include <utility>
#include <vector>

namespace gridwit::lcg::detail {

class SeedSieve {
 public:
  /// Plans a search. The problem and the space must outlive it.
  SeedSieve(const ReseededProblem& problem, const SeedSpace& space, double most_rejected)
      : problem_(problem), space_(space), evidence_(problem, most_rejected) {
    const Seeding seeding = problem.generator().seeding;
    if (!space.can_go_back() &&
        (seeding == Seeding::nonzero_state || seeding == Seeding::nonzero_seed)) {
      evidence_.items.clear();  // The seeds that count as 1 could not be listed.
    }
    const int most_low_bits =
        space.period().is_power_of_two() ? (std::min)(space.period().bits(), 26) : 0;
    for (int bits = 0; bits <= most_low_bits; ++bits) {
      if (const double cost = cost_with(bits); bits == 0 || cost < cost_) {
        low_bits_ = bits;
        cost_ = cost;
      }
    }
  }

  /// In the unit of cost.hpp.
  [[nodiscard]] double cost() const {
    return cost_ + cost::candidate * evidence_.rejected_states();
  }
  [[nodiscard]] Method method() const noexcept {
    return low_bits_ > 0 ? Method::lifting : Method::scan;
  }

  /// Offers `kept` every seed that fits and is not above its ceiling, unless the budget stops.
  void run(const SolveOptions& options, Budget& budget, LeastKept& kept) const {
    const int stride_bits = stride_bits_with(low_bits_);
    const std::vector<Evidence::Item> sieved = items_to_sieve(stride_bits);
    Constraints constraints;
    for (const Evidence::Item& item : sieved) {
      constraints.push_back(item.constraint);
    }
    const Modulus modulus = problem_.generator().modulus();
    const Sieve sieve(constraints,
                      modulus.reduce(std::uint64_t{1} << stride_bits) << space_.shift(),
                      options.kernel);
    for (const Interval piece : space_.pieces()) {
      Meter meter(budget);
      const std::vector<std::uint64_t> lows =
          evidence_.possible ? low_offsets(piece, meter) : std::vector<std::uint64_t>();
      std::atomic<std::uint64_t> next = 0;
      const auto take_chunks = [&](int /*thread*/) {
        Worker worker{*this, sieve, sieved, kept, Meter(budget), stride_bits};
        while (!lows.empty() && worker.take_chunk(piece, lows, next++)) {
        }
        worker.meter.charge();
      };
      gridwit::detail::run_in_parallel(options.threads, take_chunks, &budget);
    }
    check_exceptions(budget, kept);
  }

 private:
  /// The seeds of a progression that one thread takes at a time.
  static constexpr std::uint64_t chunk = 128 * BitBlock::size;

  /// One thread's part of a search.
  struct Worker {
    const SeedSieve& search;
    const Sieve& sieve;
    const std::vector<Evidence::Item>& sieved;
    LeastKept& kept;
    Meter meter;
    int stride_bits;
    Indices survivors{};

    /// Chunks go by their low part, then their middle, and then along their progression. Returns
    /// false if no later one is needed.
    bool take_chunk(Interval piece, const std::vector<std::uint64_t>& lows, std::uint64_t index) {
      const Modulus middles = Modulus::power_of_two(stride_bits - search.low_bits_);
      const std::uint64_t rest = index / lows.size(), lap = middles.quotient(rest);
      const std::uint64_t last = (std::min)(piece.high, kept.ceiling());
      if (last < piece.low || lap > ((last - piece.low) >> stride_bits) / chunk) {
        return false;
      }
      const std::uint64_t start =
          (lap * chunk << stride_bits) + (middles.reduce(rest) << search.low_bits_);
      const std::uint64_t offset = start + lows[static_cast<std::size_t>(index % lows.size())];
      if (offset <= last - piece.low) {
        const std::uint64_t span = (last - piece.low - offset) >> stride_bits;
        sift(piece.low + offset, static_cast<std::size_t>((std::min)(span, chunk - 1) + 1));
      }
      return meter.spend(1) && start <= last - piece.low;
    }

    void sift(Seed first, std::size_t count) {
      if (count >= Sieve::min_states && !sieve.empty()) {
        sieve.sift_each([&](std::size_t i) { return search.even_state(*sieved[i].place, first); },
                        count, survivors);
        for (const std::size_t index : survivors) {
          search.check(first + (std::uint64_t{index} << stride_bits), kept);
        }
        meter.spend(count / BitBlock::size + survivors.size());
        return;
      }
      for (std::uint64_t index = 0; index < count; ++index) {
        search.check(first + (index << stride_bits), kept);
      }
      meter.spend(count);
    }
  };

  /// A place's state, were no seed to count as 1 in place of 0.
  [[nodiscard]] State even_state(const SeedSpace::Place& place, Seed seed) const noexcept {
    const Generator& generator = problem_.generator();
    const bool has_alias =
        generator.seeding == Seeding::nonzero_state || generator.seeding == Seeding::nonzero_seed;
    return has_alias ? generator.modulus().reduce(place.reseeding(seed)) : place.state_of(seed);
  }

  [[nodiscard]] bool passes(const std::vector<Evidence::Item>& items, Seed seed) const noexcept {
    return std::ranges::all_of(items, [&](const Evidence::Item& item) {
      return item.constraint.holds(even_state(*item.place, seed));
    });
  }

  void check(Seed seed, LeastKept& kept) const {
    if (seed <= kept.ceiling() && passes(evidence_.items, seed) && problem_.fits(seed)) {
      kept.offer(seed);
    }
  }

  /// What the evidence says of so many low bits of the seed.
  [[nodiscard]] std::vector<Evidence::Item> projected(int bits) const {
    std::vector<Evidence::Item> items;
    for (const auto& [place, constraint] : evidence_.items) {
      if (auto part = bits == 0
                          ? std::nullopt
                          : constraint.projected(Modulus::power_of_two(bits + space_.shift()))) {
        items.push_back({place, std::move(*part)});
      }
    }
    return items;
  }

  /// Progressions that are too short for the sieve might as well go through the middle too.
  [[nodiscard]] int stride_bits_with(int low_bits) const noexcept {
    const int bits = (std::max)(low_bits, space_.mask_bits());
    return bits < 64 && space_.whole().span() >> bits >= Sieve::min_states ? bits : low_bits;
  }

  [[nodiscard]] double cost_with(int low_bits) const {
    const double all_lows = (std::min)(std::ldexp(1, low_bits), space_.whole().size());
    double lows = all_lows;
    for (const Evidence::Item& item : projected(low_bits)) {
      lows *= item.constraint.density();
    }
    const bool sieves =
        stride_bits_with(low_bits) >= space_.mask_bits() && !evidence_.items.empty();
    const double each = sieves ? cost::block(16) / BitBlock::size : cost::candidate;
    return all_lows * cost::candidate + (lows + 1) * space_.whole().size() / all_lows * each;
  }

  /// The offsets from the start of `piece`, below 2^low_bits_, whose low bits may fit.
  [[nodiscard]] std::vector<std::uint64_t> low_offsets(Interval piece, Meter& meter) const {
    const std::vector<Evidence::Item> items = projected(low_bits_);
    const std::uint64_t last = (std::min)(piece.span(), largest(Modulus::power_of_two(low_bits_)));
    std::vector<std::uint64_t> offsets;
    for (std::uint64_t offset = 0; offset <= last && meter.spend(1); ++offset) {
      if (passes(items, piece.low + offset)) {
        offsets.push_back(offset);
      }
    }
    return offsets;
  }

  /// Enough that few seeds come through, going by what each still says once the low bits fit.
  [[nodiscard]] std::vector<Evidence::Item> items_to_sieve(int stride_bits) const {
    constexpr double few = 1e-4;
    const Modulus known = Modulus::power_of_two(low_bits_ + space_.shift());
    std::vector<Evidence::Item> items;
    double passing = 1;
    for (const Evidence::Item& item : evidence_.items) {
      const auto earlier = low_bits_ == 0 ? std::nullopt : item.constraint.projected(known);
      const double density =
          SieveTable::density_of(item.constraint) / (earlier ? earlier->density() : 1);
      if (stride_bits >= space_.mask_bits() && density < 0.95 && passing > few &&
          items.size() < Sieve::max_tables) {
        items.push_back(item);
        passing *= density;
      }
    }
    return items;
  }

  /// The seeds of which the evidence need not hold: those that redraw, and those that count as 1.
  void check_exceptions(Budget& budget, LeastKept& kept) const {
    const auto check_fully = [&](Seed seed) {
      if (seed <= kept.ceiling() && problem_.fits(seed)) {
        kept.offer(seed);
      }
    };
    Meter meter(budget);
    for (const auto& [place, states, back] : evidence_.redraws) {
      for (std::uint64_t i = 0; i <= states.span() && meter.spend(1); ++i) {
        space_.for_each_seed(*place, back(states.low + i), check_fully);
      }
    }
    for (const SeedSpace::Place& place : problem_.places()) {
      if (space_.can_go_back()) {
        space_.for_each_congruent(place.reseeding, 0, check_fully);
      }
    }
  }

  const ReseededProblem& problem_;
  const SeedSpace& space_;
  Evidence evidence_;
  int low_bits_ = 0;
  double cost_ = 0;
};

}  // namespace gridwit::lcg::detail
