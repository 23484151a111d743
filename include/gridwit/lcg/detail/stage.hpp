// One step of a search: from a state's remainder by `known` to its remainder by `reached`.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <gridwit/lcg/detail/enumeration.hpp>
#include <gridwit/lcg/detail/sieve.hpp>
#include <gridwit/lcg/method.hpp>
#include <numeric>
#include <utility>
#include <vector>

namespace gridwit::lcg::detail {

/// A stage as it is weighed against others, before its tables are built.
struct StagePlan {
  Modulus known;
  Modulus reached;
  Lattice lattice;
  std::vector<Clue> clues{};   ///< All that the stage checks, most telling first.
  std::vector<Clue> sieved{};  ///< Those that also get a mesh.
  Method method = Method::scan;
  double cost = 0;
  double results = 0;  ///< About how many remainders it finds in all.
};

/// Candidates come from the lattice in runs. The sieve thins long runs, and the clues have the last
/// word. A lattice of one band is plain stepping, and that of `Band::everything` is a scan.
class Stage {
 public:
  /// Shorter runs are not worth sieving.
  static constexpr std::uint64_t shortest_sieved = 16;

  Stage(StagePlan plan, Kernel kernel)
      : plan_(std::move(plan)),
        kernel_(kernel),
        stride_(state_at(0, plan_.lattice.stride())),
        sieve_(plan_.sieved, stride_, kernel) {
    for (const Clue& clue : plan_.clues) {
      if (!clue.is_periodic() && clue.speed(stride_) < clue.window().max() / leg) {
        slow_clues_.push_back(clue);
      }
    }
  }

  /// Calls `found` with each remainder by `reached` that extends `low`, passes the clues and falls
  /// to this slice. Stops, and returns false, if `found` or the pace does.
  template <std::predicate<State> Found>
  bool extend(State low, Slice slice, Pace& pace, Found found) const {
    std::vector<std::uint32_t> indices;
    Enumeration runs(plan_.lattice, low, slice, pace, kernel_);
    while (const auto run = runs.next()) {
      if (!follow({state_at(low, run->first), run->span}, indices, pace, found)) {
        return false;
      }
    }
    return pace.spend(1);
  }

 private:
  /// A run is taken this many states at a time.
  static constexpr std::uint64_t leg = 128 * Block::size;

  [[nodiscard]] State state_at(State low, std::uint64_t z) const {
    return low + z * plan_.known.max() + z;
  }

  template <class Found>
  bool follow(Run run, std::vector<std::uint32_t>& indices, Pace& pace, Found& found) const {
    const auto offer = [&](std::uint32_t index) {
      const State state = plan_.reached.multiply(index, stride_, run.first);
      const auto holds = [state](const Clue& clue) { return clue.holds(state); };
      return pace.spend(1) &&
             (!std::all_of(plan_.clues.begin(), plan_.clues.end(), holds) || found(state));
    };
    for (bool going = true; going;) {
      const std::uint64_t barren = run.span < leg ? 0 : barren_span(run.first);
      const std::uint64_t span = std::min(run.span, std::max(barren, leg - 1));
      if (barren < span || barren == 0) {
        select(run.first, static_cast<std::uint32_t>(span + 1), indices);
        going = std::all_of(indices.begin(), indices.end(), offer);
      }
      going = going && pace.spend(std::min(span, leg) / Block::size + 1);
      if (span == run.span) {
        return going;
      }
      run = {plan_.reached.multiply(span + 1, stride_, run.first), run.span - span - 1};
    }
    return false;
  }

  void select(State first, std::uint32_t count, std::vector<std::uint32_t>& indices) const {
    if (count >= shortest_sieved && !plan_.sieved.empty()) {
      sieve_.sift(first, count, indices);
    } else {
      indices.resize(count);
      std::iota(indices.begin(), indices.end(), 0);
    }
  }

  /// How far from `first` the states all fail some clue. With a small multiplier that can be very
  /// far, and they are passed over at once.
  [[nodiscard]] std::uint64_t barren_span(State first) const {
    std::uint64_t span = 0;
    for (const Clue& clue : slow_clues_) {
      span = std::max(span, clue.failing_span(first, stride_));
    }
    return span;
  }

  StagePlan plan_;
  Kernel kernel_;
  std::uint64_t stride_;  // What each step along a run adds to the state.
  Sieve sieve_;
  std::vector<Clue> slow_clues_;
};

}  // namespace gridwit::lcg::detail
