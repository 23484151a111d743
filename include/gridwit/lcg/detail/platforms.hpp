// What each draw means on each platform.
#pragma once

#include <cstdint>
#include <gridwit/core/error.hpp>
#include <gridwit/lcg/detail/sampler.hpp>
#include <gridwit/lcg/presets.hpp>
#include <string>

namespace gridwit::lcg::detail {

/// Throws `InputError` if the parts of `generator` do not go together.
inline void check(const Generator& generator) {
  const Modulus modulus = generator.modulus();
  const auto require = [](bool condition, const char* cause) {
    if (!condition) {
      throw InputError(cause);
    }
  };
  if (const auto bits = generator.output_bits) {
    require(modulus.is_power_of_two(), "output bits need a modulus that is a power of two");
    require(0 <= bits->low && bits->low <= bits->high && bits->high < modulus.bits(),
            "the output bits must run from high to low, within the state");
  }
  require(generator.seeding != Seeding::java || modulus.is_power_of_two(),
          "Java's seeding needs a modulus that is a power of two");
  require(modulus == drand48.modulus() ||
              (generator.seeding != Seeding::srand48 && generator.platform != Platform::drand48),
          "the rules of drand48 need a modulus of 2^48");
  // Another recurrence could redraw for ever.
  require(generator.platform != Platform::java || (generator.recurrence == java.recurrence &&
                                                   generator.output_bits == java.output_bits),
          "Java's draws need Java's recurrence and output bits");
  require(generator.platform != Platform::libstdcxx || generator.recurrence == minstd.recurrence ||
              generator.recurrence == minstd0.recurrence,
          "the draws of libstdc++ need the recurrence of minstd or minstd0");
}

class SamplerMaker {
 public:
  constexpr SamplerMaker(const Generator& generator, Draw draw)
      : generator_(&generator), draw_(draw) {}

  [[nodiscard]] Sampler make() const {
    switch (draw_.kind) {
      case Draw::Kind::raw: break;
      case Draw::Kind::mod: return remainder();
      case Draw::Kind::bounded: return bounded();
      case Draw::Kind::top: return whole(top_bits(argument_up_to(state_bits())));
      case Draw::Kind::real: return fraction();
      case Draw::Kind::java_long:
        if (!is_java()) {
          throw InputError("only java has the draw long");
        }
        return with(output(), Rule::java_long, Modulus::power_of_two(64));
    }
    return whole(output());
  }

 private:
  static constexpr std::uint64_t unlimited = ~std::uint64_t{0};

  [[nodiscard]] Sampler remainder() const {
    const Modulus n(argument_up_to(is_java() ? output().range().max() + 1 : unlimited));
    return n > output().range() ? whole(output()) : with(output(), Rule::remainder, n);
  }

  [[nodiscard]] Sampler bounded() const {
    switch (generator_->platform) {
      case Platform::generic: break;
      case Platform::drand48:
        return with(top_bits(48), Rule::scale_real, Modulus(argument_up_to(1ULL << 53U)));
      case Platform::libstdcxx: {
        const std::uint64_t n = argument_up_to(generator_->modulus().max());
        Sampler sampler = with(output(), Rule::divide, Modulus(n));
        sampler.last_accepted = n * sampler.bucket();
        return sampler;
      }
      case Platform::java: {
        constexpr std::uint64_t range = 1ULL << 31U;
        const Modulus n(argument_up_to(range - 1));
        if (n.is_power_of_two()) {
          return whole(top_bits(static_cast<std::uint64_t>(n.bits())));
        }
        Sampler sampler = with(top_bits(31), Rule::remainder, n);
        sampler.last_accepted = range - n.reduce(range) - 1;
        return sampler;
      }
    }
    return with(output(), Rule::scale, Modulus(argument_up_to(unlimited)));
  }

  [[nodiscard]] Sampler fraction() const {
    if (is_java()) {
      return with(top_bits(26), Rule::java_double, Modulus::power_of_two(53));
    }
    return whole(generator_->platform == Platform::drand48 ? top_bits(48) : output());
  }

  [[nodiscard]] Field output() const {
    const auto& bits = generator_->output_bits;
    if (!bits) {
      return {generator_->modulus()};
    }
    const Modulus window = Modulus::power_of_two(bits->high + 1);
    return {window, bits->low, is_java() ? window.max() / 2 + 1 : 0};
  }

  [[nodiscard]] Field top_bits(std::uint64_t count) const {
    return {generator_->modulus(), static_cast<int>(state_bits() - count)};
  }

  [[nodiscard]] Sampler with(Field field, Rule rule, Modulus ranks) const {
    return {generator_->recurrence, draw_, field, rule, ranks};
  }
  [[nodiscard]] Sampler whole(Field field) const { return with(field, Rule::same, field.range()); }

  [[nodiscard]] bool is_java() const { return generator_->platform == Platform::java; }
  [[nodiscard]] std::uint64_t state_bits() const {
    return static_cast<std::uint64_t>(generator_->modulus().bits());
  }

  [[nodiscard]] std::uint64_t argument_up_to(std::uint64_t most) const {
    if (draw_.argument == 0 || draw_.argument > most) {
      throw InputError(std::string(generator_->name) + " has no draw " + to_string(draw_) +
                       ": the number must be from 1 to " + std::to_string(most));
    }
    return draw_.argument;
  }

  const Generator* generator_;
  Draw draw_;
};

/// Throws `InputError` if the generator has no such draw, or is one that cannot be.
[[nodiscard]] inline Sampler sampler_for(const Generator& generator, Draw draw) {
  check(generator);
  return SamplerMaker(generator, draw).make();
}

}  // namespace gridwit::lcg::detail
