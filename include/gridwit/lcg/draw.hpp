// The ways in which a program asks a generator for a value.
#pragma once

#include <cstdint>
#include <gridwit/core/detail/compiler.hpp>
#include <gridwit/lcg/value.hpp>
#include <string>

namespace gridwit::lcg {

/// Made by the names below. Whether a generator offers it is checked where the two meet.
struct Draw {
  enum class Kind {
    raw,
    mod,
    bounded,
    top,
    real,
    java_long,
    java_float,
    uniform_real,
    scaled,
    range
  };

  Kind kind = Kind::raw;
  /// The number in its name or, for a range, how many values it has.
  std::uint64_t argument = 0;
  /// Where a range starts.
  std::int64_t low = 0;
  /// What the program added to the value.
  std::int64_t offset = 0;

  [[nodiscard]] constexpr bool gives_reals() const noexcept {
    return kind == Kind::real || kind == Kind::java_float || kind == Kind::uniform_real;
  }

  /// A die is `bounded(6) + 1`. Only a draw of whole numbers may have an offset.
  friend constexpr Draw operator+(Draw draw, std::int64_t more) noexcept {
    draw.offset += more;
    return draw;
  }

  friend constexpr bool operator==(const Draw&, const Draw&) = default;
};

/// The generator's own output: `rand()`, `nextInt()`, `lrand48()`.
inline constexpr Draw raw{Draw::Kind::raw};

/// The platform's real in [0, 1): `nextDouble()`, `drand48()`, or else the output over its range.
inline constexpr Draw real{Draw::Kind::real};

/// Java's `nextLong()`.
inline constexpr Draw java_long{Draw::Kind::java_long};

/// Java's `nextFloat()`.
inline constexpr Draw java_float{Draw::Kind::java_float};

/// C++'s `uniform_real_distribution<double>` from 0 to 1, which takes two steps of `minstd`.
inline constexpr Draw uniform_real{Draw::Kind::uniform_real};

/// The output mod `n`, from 0 to n - 1 even where the output is signed.
[[nodiscard]] constexpr Draw mod(std::uint64_t n) noexcept { return {Draw::Kind::mod, n}; }

/// The platform's number from 0 to n - 1: `nextInt(n)`, `Random(n)`, `int(rand(n))`.
[[nodiscard]] constexpr Draw bounded(std::uint64_t n) noexcept { return {Draw::Kind::bounded, n}; }

/// The state's top bits. Java's `nextBoolean()` is `top(1)`.
[[nodiscard]] constexpr Draw top(std::uint64_t bits) noexcept { return {Draw::Kind::top, bits}; }

/// `real` times `n`, rounded down: `(int) (Math.random() * n)`.
[[nodiscard]] constexpr Draw scaled(std::uint64_t n) noexcept { return {Draw::Kind::scaled, n}; }

/// The platform's number from `low` to `high`, both included: Java's `nextInt(low, high + 1)`.
[[nodiscard]] constexpr Draw in_range(std::int64_t low, std::int64_t high) noexcept {
  const std::uint64_t count =
      static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low) + 1;
  return {Draw::Kind::range, high < low ? 0 : count, low};
}

/// "raw", "mod:6", "int:6+1", "range:1..6" and so on: what `parse_draw` reads.
[[nodiscard]] inline std::string to_string(Draw draw) {
  const std::string number = std::to_string(draw.argument);
  std::string name = "raw";
  switch (draw.kind) {
    case Draw::Kind::raw: break;
    case Draw::Kind::mod: name = "mod:" + number; break;
    case Draw::Kind::bounded: name = "int:" + number; break;
    case Draw::Kind::top: name = "top:" + number; break;
    case Draw::Kind::real: name = "real"; break;
    case Draw::Kind::java_long: name = "long"; break;
    case Draw::Kind::java_float: name = "float"; break;
    case Draw::Kind::uniform_real: name = "uniform"; break;
    case Draw::Kind::scaled: name = "scaled:" + number; break;
    case Draw::Kind::range: {
      const auto high = static_cast<std::uint64_t>(draw.low) + draw.argument - 1;
      name = "range:" + std::to_string(draw.low) + ".." +
             std::to_string(static_cast<std::int64_t>(high));
    }
  }
  return draw.offset == 0 ? name
                          : name + (draw.offset > 0 ? "+" : "") + std::to_string(draw.offset);
}

/// A value as a program would print it, which for `java_float` takes fewer digits than a double's.
[[nodiscard]] inline std::string to_string(Value value, Draw draw) {
  return draw == java_float ? detail::shortest_text(value.as<float>()) : to_string(value);
}

}  // namespace gridwit::lcg
