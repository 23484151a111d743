// The ways in which a program asks a generator for a value.
#pragma once

#include <cstdint>
#include <gridwit/core/detail/compiler.hpp>
#include <string>

namespace gridwit::lcg {

/// Made by the names below. Whether a generator offers it is checked where the two meet.
struct Draw {
  enum class Kind { raw, mod, bounded, top, real, java_long };

  Kind kind = Kind::raw;
  std::uint64_t argument = 0;

  friend constexpr bool operator==(const Draw&, const Draw&) = default;
};

/// The generator's own output: `rand()`, `nextInt()`, `lrand48()`.
inline constexpr Draw raw{Draw::Kind::raw};

/// The platform's real in [0, 1): `nextDouble()`, `drand48()`, or else the output over its range.
inline constexpr Draw real{Draw::Kind::real};

/// Java's `nextLong()`.
inline constexpr Draw java_long{Draw::Kind::java_long};

/// The output mod `n`, from 0 to n - 1 even where the output is signed.
[[nodiscard]] constexpr Draw mod(std::uint64_t n) noexcept { return {Draw::Kind::mod, n}; }

/// The platform's number from 0 to n - 1: `nextInt(n)`, `Random(n)`, `int(rand(n))`.
[[nodiscard]] constexpr Draw bounded(std::uint64_t n) noexcept { return {Draw::Kind::bounded, n}; }

/// The state's top bits. Java's `nextBoolean()` is `top(1)`.
[[nodiscard]] constexpr Draw top(std::uint64_t bits) noexcept { return {Draw::Kind::top, bits}; }

/// "raw", "mod:6", "int:100", "top:8", "real" or "long".
[[nodiscard]] inline std::string to_string(Draw draw) {
  switch (draw.kind) {
    case Draw::Kind::raw: break;
    case Draw::Kind::mod: return "mod:" + std::to_string(draw.argument);
    case Draw::Kind::bounded: return "int:" + std::to_string(draw.argument);
    case Draw::Kind::top: return "top:" + std::to_string(draw.argument);
    case Draw::Kind::real: return "real";
    case Draw::Kind::java_long: return "long";
  }
  return "raw";
}

}  // namespace gridwit::lcg
