// Guesses the low bits of a state from values that say too little each for a lattice, such as
// Java's `nextBoolean()`. This is Bleichenbacher's Fourier attack on the hidden number problem.
//
// Under m = 2^B, value j says that the angle s_j * x / m is near some known one. If a few slopes,
// with signs, add up to a multiple of m / 2^f, then the same sum of angles depends only on x mod
// 2^f, and it still leans a little toward the sum of the known ones. Such sums are found by meeting
// in the middle. One FFT then adds up the leanings of all of them for every x mod 2^f, and the true
// one stands out. It can miss, so it only ever runs ahead of the complete search.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <gridwit/core/random.hpp>
#include <gridwit/detail/budget.hpp>
#include <gridwit/lcg/detail/constraints/constraint.hpp>
#include <numbers>
#include <utility>
#include <vector>

namespace gridwit::lcg::detail {

class Correlation {
 public:
  /// The f above.
  static constexpr int low_bits = 22;
  /// About its time, in the unit of cost.hpp. It takes 80 MB at most.
  static constexpr double cost = 1e9;

  explicit Correlation(const Constraints& constraints) {
    double leaning = 1;
    for (const Constraint& constraint : constraints) {
      const Modulus m = constraint.modulus();
      const auto [start, span] = constraint.allowed().cyclic_hull(constraint.divisor());
      const double width = (static_cast<double>(span) + 1) / m.as_double();
      if (m.is_power_of_two() && !constraint.takes_remainder() && width <= 0.5 &&
          m.bits() >= bits_) {
        if (m.bits() > std::exchange(bits_, m.bits())) {  // Only the widest modulus is used.
          terms_.clear();
          leaning = 1;
        }
        const std::uint64_t angle = constraint.map().increment() - start - span / 2;
        terms_.push_back({constraint.map().multiplier() << (64 - bits_), angle << (64 - bits_)});
        leaning =
            (std::min)(leaning, std::sin(std::numbers::pi * width) / (std::numbers::pi * width));
      }
    }
    choose_sizes(leaning);
  }

  /// Whether the values are enough for it to be worth a try.
  [[nodiscard]] bool is_promising() const noexcept { return halves_ > 0; }

  /// The likeliest values of x mod 2^f, the best first. None if the budget stops.
  [[nodiscard]] std::vector<State> guesses(gridwit::detail::Budget& budget) const {
    constexpr std::size_t count = 32;
    Spectrum spectrum = spectrum_of(sums_of_halves());
    for (std::size_t half = spectrum.size() / 2; half > 0 && budget.spend(spectrum.size() / 1024);
         half /= 2) {
      butterflies(spectrum, half);
    }
    std::vector<State> best;
    while (best.size() < count && !budget.stopped()) {
      const auto peak =
          std::max_element(spectrum.begin(), spectrum.end(),
                           [](auto one, auto other) { return one.real() < other.real(); });
      *peak = 0;
      State low = 0;  // The FFT leaves its results in the order of their bits reversed.
      for (int bit = 0; bit < low_bits; ++bit) {
        low |= (static_cast<State>(peak - spectrum.begin()) >> bit & 1U) << (low_bits - 1 - bit);
      }
      best.push_back(low);
    }
    return best;
  }

 private:
  using Spectrum = std::vector<std::complex<float>>;

  /// For the true x, slope * x + angle is near zero. Both are in units of 2^-64 of a turn.
  struct Term {
    std::uint64_t slope = 0, angle = 0;
  };

  /// A sum of 2h terms leans by leaning^2h, so it takes leaning^-4h of them to stand out by one
  /// deviation. Two of L halves make a sum in L^2 / 2^(B - f) ways.
  void choose_sizes(double leaning) {
    constexpr double squared_deviations = 80, most_halves = 3e6;
    const auto count = static_cast<double>(terms_.size());
    double choices = 0.5;
    for (half_weight_ = 1; half_weight_ <= 6 && bits_ > low_bits; ++half_weight_) {
      choices *= 2 * (count - half_weight_ + 1) / half_weight_;
      const double wanted = std::sqrt(std::ldexp(squared_deviations, bits_ - low_bits) /
                                      std::pow(leaning, 4 * half_weight_));
      if (wanted <= (std::min)(choices / 2, most_halves)) {
        halves_ = static_cast<std::size_t>(wanted);
        return;
      }
    }
  }

  /// Random ones, sorted so that those whose slopes agree below the top f bits come together.
  [[nodiscard]] std::vector<Term> sums_of_halves() const {
    std::vector<Term> halves(halves_);
    Random random(1);
    for (Term& half : halves) {
      for (int i = 0; i < half_weight_; ++i) {
        const Term term = terms_[random.below(terms_.size())];
        const std::uint64_t sign = random.below(2U) * std::uint64_t{2} - 1;
        half = {half.slope + sign * term.slope, half.angle + sign * term.angle};
      }
      // Of it and its negative, one stands for both.
      half = (half.slope << low_bits) >> 63U != 0 ? Term{0 - half.slope, 0 - half.angle} : half;
      half.slope = std::rotl(half.slope, low_bits);
    }
    std::sort(halves.begin(), halves.end(),
              [](Term one, Term other) { return one.slope < other.slope; });
    return halves;
  }

  [[nodiscard]] static Spectrum spectrum_of(const std::vector<Term>& halves) {
    constexpr std::size_t most_partners = 16;
    Spectrum spectrum(std::size_t{1} << low_bits);
    for (std::size_t i = 0; i < halves.size(); ++i) {
      for (std::size_t j = i + 1; j < (std::min)(halves.size(), i + most_partners) &&
                                  (halves[i].slope ^ halves[j].slope) >> low_bits == 0;
           ++j) {
        spectrum[static_cast<std::size_t>(halves[j].slope - halves[i].slope)] +=
            turn(static_cast<double>(halves[j].angle - halves[i].angle) * 0x1p-64);
      }
    }
    spectrum[0] = 0;
    return spectrum;
  }

  [[nodiscard]] static std::complex<float> turn(double fraction) {
    return std::polar(1.0F, static_cast<float>(2 * std::numbers::pi * fraction));
  }

  /// One pass of the FFT, by decimation in frequency.
  static void butterflies(Spectrum& spectrum, std::size_t half) {
    Spectrum twiddles(half);
    for (std::size_t i = 0; i < half; ++i) {
      twiddles[i] = turn(static_cast<double>(i) / static_cast<double>(2 * half));
    }
    for (std::size_t start = 0; start < spectrum.size(); start += 2 * half) {
      for (std::size_t i = start; i < start + half; ++i) {
        const std::complex<float> difference = spectrum[i] - spectrum[i + half];
        spectrum[i] += spectrum[i + half];
        spectrum[i + half] = difference * twiddles[i - start];
      }
    }
  }

  std::vector<Term> terms_;
  /// B, h and L.
  int bits_ = 0;
  int half_weight_ = 0;
  std::size_t halves_ = 0;
};

}  // namespace gridwit::lcg::detail
