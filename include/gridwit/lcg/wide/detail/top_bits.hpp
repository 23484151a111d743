// Unknown constants from the top bits of states (Stern, 1987; Contini and Shparlinski, 2005).
//
// The differences d_i of states in a row are free of the increment: d_i = a^i * d_0 (mod m).
//
//  1. Lattice reduction finds small weights w for which the sum of w_i * d_(i+j) is near zero at t
//     shifts j, going by the top bits. Only if it is exactly zero can it be so small at them all.
//     Then the polynomial with coefficients w vanishes at a, mod m.
//  2. A few such polynomials give m and a (polynomials.hpp).
//  3. The differences are a truncated generator with known constants, so a lattice gives d_0.
//  4. That places every state but for one shift of them all, which the increment absorbs.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridwit/lcg/wide/detail/box_search.hpp>
#include <gridwit/lcg/wide/detail/polynomials.hpp>
#include <gridwit/lcg/wide/fit.hpp>
#include <optional>
#include <span>
#include <vector>

namespace gridwit::lcg::wide::detail {

class TopBitsSearch {
 public:
  /// All three must outlive it. Precondition: `known.top_bits` is set, and the values fit it.
  TopBitsSearch(std::span<const Integer> values, const ConstantsOptions& known, Meter& meter)
      : values_(values), known_(known), meter_(meter) {}

  [[nodiscard]] Constants run() {
    const bool is_direct = known_.modulus && known_.multiplier;
    std::optional<Fit> fit = is_direct && values_.size() > 1
                                 ? fit_of(*known_.multiplier, *known_.modulus)
                                 : std::nullopt;
    // More shifts and more weights each cope with fewer bits a value, and each take more values.
    for (std::size_t shifts = 2; !is_direct && !fit && shifts <= max_shifts &&
                                 2 * shifts + 2 <= values_.size() && !meter_.stopped();
         shifts += 1 + shifts / 8) {
      fit = fit_from(relations(shifts, (std::min)(2 * shifts + 8, values_.size() - shifts)));
    }
    return {fit ? std::vector{*fit} : std::vector<Fit>(),
            fit || (is_direct && values_.size() > 1 && is_thorough_ && !meter_.stopped())};
  }

 private:
  static constexpr std::size_t max_shifts = 20, max_relations = 8;
  /// The modulus may be a small multiple or divisor of what the polynomials show.
  static constexpr int max_factor = 32;

  /// Step 1. The shortest come first, and are the likeliest to hold.
  [[nodiscard]] std::vector<Polynomial> relations(std::size_t shifts, std::size_t weights) {
    std::vector<Row> basis(weights, {std::vector<Integer>(weights + shifts)});
    for (std::size_t i = 0; i < weights; ++i) {
      basis[i].exact[i] = 1;
      for (std::size_t j = 0; j < shifts; ++j) {
        basis[i].exact[weights + j] = values_[i + j + 1] - values_[i + j];
      }
    }
    std::vector<Polynomial> found;
    if (known_.multiplier) {
      found.push_back({-*known_.multiplier, 1});
    }
    const std::size_t count =
        reduce(basis, meter_) ? (std::min)(weights - shifts, max_relations) : 0;
    for (Row& row : std::span(basis).first(count)) {
      Polynomial& relation = row.exact;
      for (relation.resize(weights); !relation.empty() && relation.back() == 0;) {
        relation.pop_back();
      }
      relation.erase(relation.begin(),
                     std::find_if(relation.begin(), relation.end(),
                                  [](const Integer& weight) { return weight != 0; }));
      if (relation.size() > 1) {
        found.push_back(std::move(relation));
      }
    }
    return found;
  }

  /// Step 2. It takes in relations for as long as they leave a modulus that is large enough.
  [[nodiscard]] std::optional<Fit> fit_from(const std::vector<Polynomial>& relations) {
    Integer multiple = known_.modulus.value_or(0);
    for (std::size_t i = 1; multiple == 0 && i < relations.size(); ++i) {
      multiple = resultant(relations[0], relations[i]);
    }
    if (multiple == 0) {
      return std::nullopt;
    }
    Ideal ideal(multiple, 2 * max_shifts + 8);
    std::vector<ResidueClass> roots;
    for (const Polynomial& relation : relations) {
      ideal.add(relation);
      if (ResidueClass root = ideal.root(); bits_in(root.step * max_factor) >= *known_.top_bits &&
                                            root.step > 1 &&
                                            (roots.empty() || roots.back().step != root.step)) {
        roots.push_back(std::move(root));
      }
    }
    std::optional<Fit> fit;
    for (auto root = roots.rbegin(); !fit && root != roots.rend(); ++root) {
      fit = fit_near(*root);
    }
    return fit;
  }

  [[nodiscard]] std::optional<Fit> fit_near(const ResidueClass& root) {
    const Integer& a = known_.multiplier ? *known_.multiplier : root.first;
    if (known_.modulus) {
      return fit_of(a, *known_.modulus);
    }
    std::optional<Fit> fit;
    for (int factor = 1; !fit && factor <= max_factor; ++factor) {
      fit = root.step % factor == 0 ? fit_of(a, root.step / factor) : std::nullopt;
      if (!fit && factor > 1) {
        fit = fit_of(a, root.step * factor);
      }
    }
    return fit;
  }

  /// Step 3.
  [[nodiscard]] std::optional<Fit> fit_of(const Integer& a, const Integer& m) {
    constexpr int most_differences = 4096;
    const int hidden = bits_in(m - 1) - *known_.top_bits;
    if (hidden < 0 || modulus_error(m) ||
        *std::max_element(values_.begin(), values_.end()) * power_of_two(hidden) >= m) {
      return std::nullopt;
    }
    const Integer unit = power_of_two(hidden);
    std::vector<Inequality> inequalities;
    Integer power = 1;
    for (std::size_t i = 1; i < values_.size(); ++i, power = residue(power * a, m)) {
      inequalities.push_back({power, residue(unit - 1 - (values_[i] - values_[i - 1]) * unit, m), m,
                              (std::min)(2 * unit - 2, m - 1)});
    }
    std::optional<Fit> best;
    Integer alike = 0;
    int tried = 0, fitting = 0;
    is_thorough_ =
        BoxSearch(m, std::move(inequalities), meter_).run([&](const Integer& difference) {
          if (auto fit = placed({a, difference, m}, unit)) {
            alike += fit->alike;
            ++fitting;
            if (!best || fit->rule.increment() < best->rule.increment()) {
              best = fit;
            }
          }
          return ++tried < most_differences;
        });
    if (best) {
      best->alike = alike;
      best->spare_bits = spare_bits_of(values_.size(), log2_of(m) - hidden, log2_of(m), known_);
      if (fitting > 1) {  // They predict different values, so nothing is settled.
        best->spare_bits = (std::min)(best->spare_bits, 0.0);
      }
    }
    return best;
  }

  /// Step 4. From zero, `rise` gives how far each state is from the first.
  [[nodiscard]] std::optional<Fit> placed(const Recurrence& rise, const Integer& unit) {
    const Integer& m = rise.modulus();
    Integer low = values_[0] * unit, end = (std::min)(low + unit, m), distance = 0;
    for (const Integer& value : values_.subspan(1)) {
      distance = rise(distance);
      // The first states that give this value, on the lap of the modulus where they meet the rest.
      const Integer from = residue(value * unit - distance - low + unit, m) + low - unit;
      end = (std::min)(end, from + (std::min)(unit, m - value * unit));
      low = (std::max)(low, from);
      if (low >= end) {
        return std::nullopt;
      }
    }
    // The increment is the first difference less (a - 1) times the first state.
    const Integer slope = 1 - rise.multiplier(), offset = rise.increment() + slope * low;
    const auto shift = shift_with_least(
        {residue(slope, m), residue(offset - known_.increment.value_or(0), m), m, 0}, end - low);
    if (!shift) {
      return std::nullopt;
    }
    return Fit{{rise.multiplier(), offset + slope * *shift, m},
               residue(low + *shift + distance, m),
               known_.increment ? 1 : end - low};
  }

  /// The z below `count` that makes the left side zero or, if the increment is unknown, least.
  [[nodiscard]] std::optional<Integer> shift_with_least(Inequality wanted, const Integer& count) {
    std::optional<Integer> best;
    const auto left_side = [&](const Integer& z) {
      return residue(wanted.slope * z + wanted.offset, wanted.modulus);
    };
    // A fit with the least limit leaves few to compare, so the limit starts at zero and grows.
    do {
      int seen = 0;
      BoxSearch(count, {wanted}, meter_).run([&](const Integer& z) {
        best =
            left_side(z) <= wanted.limit && (!best || left_side(z) < left_side(*best)) ? z : best;
        return ++seen < 256;
      });
      wanted.limit =
          (std::min)((std::max)(4 * wanted.limit, wanted.modulus / count + 1), wanted.modulus - 1);
    } while (!best && !known_.increment && !meter_.stopped());
    return best;
  }

  std::span<const Integer> values_;
  const ConstantsOptions& known_;
  Meter& meter_;
  /// Whether the last search for a first difference went through them all.
  bool is_thorough_ = true;
};

}  // namespace gridwit::lcg::wide::detail
