// One step of a search: from a state's remainder by `known` to its remainder by `reached`.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <gridwit/lcg/detail/lattice.hpp>
#include <gridwit/lcg/detail/sieve.hpp>
#include <optional>
#include <vector>

namespace gridwit::lcg::detail {

/// Candidates come from the lattice in runs. The sieve thins long runs, and the clues have the last
/// word. A lattice of one band is plain stepping, and that of `Band::everything` is a scan.
struct Stage {
  /// Shorter runs are not worth sieving.
  static constexpr std::uint64_t shortest_sieved = 16;

  Modulus known;
  Modulus reached;
  Lattice lattice;
  std::vector<Clue> clues;  ///< Most telling first.
  std::optional<Sieve> sieve{};

  /// What each step along a run adds to the state.
  [[nodiscard]] std::uint64_t stride() const { return state_at(0, lattice.stride()); }

  /// Calls `found` with each remainder by `reached` that extends `low`, passes the clues and falls
  /// to this slice. Stops, and returns false, if `found` or the pace does.
  template <std::predicate<State> Found>
  bool extend(State low, Slice slice, Pace& pace, Found found) const {
    const auto offer = [&](State state) {
      const auto holds = [state](const Clue& clue) { return clue.holds(state); };
      return pace.spend(1) && (!std::all_of(clues.begin(), clues.end(), holds) || found(state));
    };
    std::vector<std::uint32_t> left;
    return pace.spend(1) && lattice.for_each_run(low, slice, pace, [&](Run run) {
      const Run states{state_at(low, run.first), run.span};
      return sieve && run.span >= shortest_sieved ? sift(states, left, pace, offer)
                                                  : walk(states, offer);
    });
  }

 private:
  [[nodiscard]] State state_at(State low, std::uint64_t z) const {
    return low + z * known.max() + z;
  }

  template <class Offer>
  bool walk(Run run, const Offer& offer) const {
    for (const std::uint64_t step = stride(); offer(run.first); --run.span) {
      if (run.span == 0) {
        return true;
      }
      run.first = reached.add(run.first, step);
    }
    return false;
  }

  template <class Offer>
  bool sift(Run run, std::vector<std::uint32_t>& left, Pace& pace, const Offer& offer) const {
    constexpr std::uint64_t most = 128 * Block::size;
    for (const std::uint64_t step = stride();; run.span -= most) {
      const auto count = static_cast<std::uint32_t>(std::min(run.span, most - 1) + 1);
      sieve->sift(run.first, count, left);
      for (const std::uint32_t index : left) {
        if (!offer(reached.multiply(index, step, run.first))) {
          return false;
        }
      }
      const bool going = pace.spend(count / Block::size + 1);
      if (!going || run.span < most) {
        return going;
      }
      run.first = reached.multiply(most, step, run.first);
    }
  }
};

}  // namespace gridwit::lcg::detail
