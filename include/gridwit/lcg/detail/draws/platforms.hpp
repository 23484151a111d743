// What each draw means on each platform, and which generators and draws cannot be.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridwit/core/error.hpp>
#include <gridwit/lcg/detail/draws/sampler.hpp>
#include <gridwit/lcg/presets.hpp>
#include <optional>

namespace gridwit::lcg::detail {

[[nodiscard]] constexpr bool is_cxx(Platform platform) noexcept {
  return platform == Platform::libstdcxx || platform == Platform::libcxx;
}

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
  require(!is_cxx(generator.platform) || generator.recurrence == minstd.recurrence ||
              generator.recurrence == minstd0.recurrence,
          "the draws of libstdc++ and libc++ need the recurrence of minstd or minstd0");
}

/// The greatest argument of a draw. Nothing for one that has none.
[[nodiscard]] inline std::optional<std::uint64_t> max_argument(const Generator& generator,
                                                               Draw::Kind kind) {
  constexpr std::uint64_t unlimited = ~std::uint64_t{0};
  if (kind == Draw::Kind::top) {
    return generator.modulus().bits();
  }
  if (kind == Draw::Kind::mod) {
    return generator.platform == Platform::java ? std::uint64_t{1} << 32U : unlimited;
  }
  if (kind == Draw::Kind::scaled) {
    return std::uint64_t{1} << 53U;
  }
  if (kind != Draw::Kind::bounded && kind != Draw::Kind::range) {
    return std::nullopt;
  }
  switch (generator.platform) {
    case Platform::generic: break;
    case Platform::libstdcxx: return largest(generator.modulus());
    case Platform::drand48: return std::uint64_t{1} << 53U;
    case Platform::java: return (std::uint64_t{1} << (kind == Draw::Kind::range ? 32U : 31U)) - 1;
    case Platform::libcxx: return std::uint64_t{1} << 30U;
  }
  return unlimited;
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
  Sampler sampler{generator.recurrence, draw, field, Mapping::identity, field.range()};
  sampler.least = -static_cast<std::int64_t>(field.zero());
  return sampler;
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
    case Platform::libcxx: {
      if (n == Modulus(1)) {
        return {Recurrence::identity(step.modulus()), draw, output_field(generator),
                Mapping::low_bits, n};
      }
      // It also rejects the last, incomplete, round of low bits.
      return {step,
              draw,
              output_field(generator),
              Mapping::low_bits,
              n,
              largest(step.modulus()) >> n.bits() << n.bits()};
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

/// Java 17's `nextInt(low, high + 1)` differs from `nextInt(n)` where n is a power of two, and
/// where it does not fit an int. There it draws whole ints until one is in range.
[[nodiscard]] inline Sampler range_sampler(const Generator& generator, Draw draw) {
  const Modulus n(draw.argument);
  OutputField field = output_field(generator);
  if (generator.platform == Platform::java && n.is_power_of_two()) {
    return {generator.recurrence, draw, field, Mapping::remainder, n};
  }
  if (generator.platform == Platform::java && n.bits() > 31) {
    field.bias = field.modulus.reduce(static_cast<std::uint64_t>(-draw.low) << field.shift);
    return {generator.recurrence, draw, field, Mapping::identity, n, largest(n)};
  }
  return bounded_sampler(generator, draw);
}

[[nodiscard]] inline Sampler real_sampler(const Generator& generator, Draw draw) {
  if (generator.platform == Platform::java) {
    return {generator.recurrence, draw, top_bits(generator, 26), Mapping::java_double,
            Modulus::power_of_two(53)};
  }
  const bool whole_state = generator.platform == Platform::drand48;
  return plain_sampler(generator, draw,
                       whole_state ? top_bits(generator, 48) : output_field(generator));
}

/// Precondition: the generator has this kind of draw, with this argument.
[[nodiscard]] inline Sampler sampler_without_offset(const Generator& generator, Draw draw) {
  const Recurrence& step = generator.recurrence;
  const OutputField field = output_field(generator);
  switch (draw.kind) {
    case Draw::Kind::raw: break;
    case Draw::Kind::mod:
      if (Modulus(draw.argument) <= field.range()) {
        return {step, draw, field, Mapping::remainder, Modulus(draw.argument)};
      }
      break;
    case Draw::Kind::bounded: return bounded_sampler(generator, draw);
    case Draw::Kind::range: return range_sampler(generator, draw);
    case Draw::Kind::top:
      return plain_sampler(generator, draw, top_bits(generator, static_cast<int>(draw.argument)));
    case Draw::Kind::real:
    case Draw::Kind::scaled: return real_sampler(generator, draw);
    case Draw::Kind::java_float: return plain_sampler(generator, draw, top_bits(generator, 24));
    case Draw::Kind::java_long:
      return {
          step,     draw, field, Mapping::java_long, Modulus::power_of_two(64), ~std::uint64_t{0},
          INT64_MIN};
    case Draw::Kind::uniform_real:
      return {step, draw, field, Mapping::canonical,
              Modulus(largest(field.modulus) * largest(field.modulus))};
  }
  return plain_sampler(generator, draw, field);
}

/// Why the generator lacks a draw, if it does.
[[nodiscard]] inline std::optional<InputError> draw_error(const Generator& generator, Draw draw) {
  using gridwit::detail::input_error;
  constexpr std::int64_t farthest = std::int64_t{1} << 61U;
  const auto lacks = [&](const auto&... cause) {
    return input_error(generator.name, " has no draw ", draw, ": ", cause...);
  };
  const bool is_java = generator.platform == Platform::java;
  if (!is_java && (draw.kind == Draw::Kind::java_long || draw.kind == Draw::Kind::java_float)) {
    return input_error("only java has the draw ", Draw{draw.kind});
  }
  if (!is_cxx(generator.platform) && draw.kind == Draw::Kind::uniform_real) {
    return InputError("only minstd and minstd0 have the draw uniform");
  }
  if (const auto most = max_argument(generator, draw.kind);
      most && (draw.argument < 1 || draw.argument > *most)) {
    return lacks(draw.kind == Draw::Kind::range ? "its number of values" : "the number",
                 " must be from 1 to ", *most);
  }
  if (is_java && draw.kind == Draw::Kind::range &&
      (draw.low < INT32_MIN || draw.low > INT32_MAX - static_cast<std::int64_t>(draw.argument))) {
    return lacks("its bounds must fit an int");
  }
  if (draw.offset == 0 && draw.low == 0) {
    return std::nullopt;
  }
  if (draw.gives_reals()) {
    return lacks("only whole numbers can have an offset");
  }
  if ((std::max)(draw.offset, draw.low) > farthest ||
      (std::min)(draw.offset, draw.low) < -farthest ||
      (sampler_without_offset(generator, draw).ranks.bits() > 63 &&
       draw.kind != Draw::Kind::scaled)) {
    return lacks("an offset may be up to 2^61 either way, on a draw of up to 2^63 values");
  }
  return std::nullopt;
}

/// For a generator that passes `check`. Throws `InputError` if it has no such draw.
[[nodiscard]] inline Sampler sampler_for(const Generator& generator, Draw draw) {
  if (const auto error = draw_error(generator, draw)) {
    gridwit::detail::raise(*error);
  }
  Sampler sampler = sampler_without_offset(generator, draw);
  sampler.least += draw.low + draw.offset;
  return sampler;
}

}  // namespace gridwit::lcg::detail
