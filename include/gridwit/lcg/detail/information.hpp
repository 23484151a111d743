// Counts about how many states a list of clues leaves.
#pragma once

#include <algorithm>
#include <cmath>
#include <gridwit/lcg/detail/clue.hpp>
#include <map>

namespace gridwit::lcg::detail {

/// Takes clues to be independent and true of some state, except that clues about the low bits can
/// settle no more than those bits.
class Information {
 public:
  void add(const Clue& clue) { bits_[clue.depth()] -= std::log2(clue.share()); }

  /// The clues depend only on the state mod this.
  [[nodiscard]] Modulus depth() const {
    Modulus deepest(1);
    for (const auto& [each, bits] : bits_) {
      deepest = lcm(deepest, each);
    }
    return deepest;
  }

  /// log2 of the residues of `modulus` that fit by chance. Below zero, there are clues to spare.
  /// Precondition: `depth()` divides `modulus`.
  [[nodiscard]] double log_states(Modulus modulus) const {
    Modulus reached(1);
    double states = 0;
    const auto widen_to = [&](Modulus wider) {
      if (wider != reached) {
        states = std::max(states, 0.0) + std::log2((wider / reached).as_double());
        reached = wider;
      }
    };
    for (const auto& [each, bits] : bits_) {
      widen_to(lcm(reached, each));
      states -= bits;
    }
    widen_to(modulus);
    return states;
  }

  /// The residues of `modulus` that fit, counting the true one.
  [[nodiscard]] double states(Modulus modulus) const {
    return std::max(1.0, std::exp2(log_states(modulus)));
  }

 private:
  std::map<Modulus, double> bits_;  // By depth.
};

}  // namespace gridwit::lcg::detail
