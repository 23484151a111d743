// What each draw means on each platform, and which generators and draws cannot be.
#pragma once

#include <cstdint>
#include <gridwit/core/error.hpp>
#include <gridwit/lcg/detail/draws/sampler.hpp>
#include <gridwit/lcg/presets.hpp>
#include <optional>

namespace gridwit::lcg::detail {

/// Throws `InputError` if the parts of `generator` do not go together.
inline void check(const Generator& generator) {
  const Modulus modulus = generator.modulus();
  const auto require = [](bool condition, const char* cause) {
    if (!condition) {
      gridwit::detail::refuse(cause);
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

/// The greatest n of `mod(n)`, `bounded(n)` or `top(n)`. Nothing for a draw that has no number.
[[nodiscard]] inline std::optional<std::uint64_t> max_argument(const Generator& generator,
                                                               Draw::Kind kind) {
  constexpr std::uint64_t unlimited = ~std::uint64_t{0};
  if (kind == Draw::Kind::top) {
    return generator.modulus().bits();
  }
  if (kind == Draw::Kind::mod) {
    return generator.platform == Platform::java ? std::uint64_t{1} << 32U : unlimited;
  }
  if (kind != Draw::Kind::bounded) {
    return std::nullopt;
  }
  switch (generator.platform) {
    case Platform::generic: break;
    case Platform::libstdcxx: return largest(generator.modulus());
    case Platform::drand48: return std::uint64_t{1} << 53U;
    case Platform::java: return (std::uint64_t{1} << 31U) - 1;
  }
  return unlimited;
}

[[nodiscard]] inline bool has_draw(const Generator& generator, Draw draw) {
  if (draw.kind == Draw::Kind::java_long) {
    return generator.platform == Platform::java;
  }
  const auto most = max_argument(generator, draw.kind);
  return !most || (draw.argument >= 1 && draw.argument <= *most);
}

/// The error for a draw that `generator` lacks.
[[nodiscard]] inline InputError no_such_draw(const Generator& generator, Draw draw) {
  if (const auto most = max_argument(generator, draw.kind)) {
    return gridwit::detail::input_error(generator.name, " has no draw ", draw,
                                        ": the number must be from 1 to ", *most);
  }
  return InputError("only java has the draw long");
}

[[nodiscard]] inline OutputField output_field(const Generator& generator) {
  const auto& bits = generator.output_bits;
  if (!bits) {
    return {generator.modulus()};
  }
  const Modulus modulus = Modulus::power_of_two(bits->high + 1);
  const bool is_signed = generator.platform == Platform::java;
  return {modulus, bits->low, is_signed ? largest(modulus) / 2 + 1 : 0};
}

[[nodiscard]] inline OutputField top_bits(const Generator& generator, int count) {
  return {generator.modulus(), generator.modulus().bits() - count};
}

/// The sampler whose rank is `field` itself.
[[nodiscard]] inline Sampler plain_sampler(const Generator& generator, Draw draw,
                                           OutputField field) {
  return {generator.recurrence, draw, field, Mapping::identity, field.range()};
}

[[nodiscard]] inline Sampler bounded_sampler(const Generator& generator, Draw draw) {
  const Recurrence& step = generator.recurrence;
  const Modulus n(draw.argument);
  switch (generator.platform) {
    case Platform::generic: break;
    case Platform::drand48: return {step, draw, top_bits(generator, 48), Mapping::scale_real, n};
    case Platform::libstdcxx: {
      Sampler sampler{step, draw, output_field(generator), Mapping::divide, n};
      sampler.last_accepted = draw.argument * sampler.fields_per_rank();
      return sampler;
    }
    case Platform::java: {
      if (n.is_power_of_two()) {
        return plain_sampler(generator, draw, top_bits(generator, n.bits()));
      }
      // It rejects the last, incomplete, round of remainders.
      constexpr std::uint64_t range = std::uint64_t{1} << 31U;
      return {
          step, draw, top_bits(generator, 31), Mapping::remainder, n, range - n.reduce(range) - 1};
    }
  }
  return {step, draw, output_field(generator), Mapping::scale, n};
}

/// For a generator that passes `check`. Throws `InputError` if it has no such draw.
[[nodiscard]] inline Sampler sampler_for(const Generator& generator, Draw draw) {
  if (!has_draw(generator, draw)) {
    gridwit::detail::raise(no_such_draw(generator, draw));
  }
  const Recurrence& step = generator.recurrence;
  switch (draw.kind) {
    case Draw::Kind::raw: break;
    case Draw::Kind::mod:
      if (const OutputField field = output_field(generator);
          Modulus(draw.argument) <= field.range()) {
        return {step, draw, field, Mapping::remainder, Modulus(draw.argument)};
      }
      break;
    case Draw::Kind::bounded: return bounded_sampler(generator, draw);
    case Draw::Kind::top:
      return plain_sampler(generator, draw, top_bits(generator, static_cast<int>(draw.argument)));
    case Draw::Kind::real:
      if (generator.platform == Platform::java) {
        return {step, draw, top_bits(generator, 26), Mapping::java_double,
                Modulus::power_of_two(53)};
      }
      if (generator.platform == Platform::drand48) {
        return plain_sampler(generator, draw, top_bits(generator, 48));
      }
      break;
    case Draw::Kind::java_long:
      return {step, draw, output_field(generator), Mapping::java_long, Modulus::power_of_two(64)};
  }
  return plain_sampler(generator, draw, output_field(generator));
}

}  // namespace gridwit::lcg::detail
