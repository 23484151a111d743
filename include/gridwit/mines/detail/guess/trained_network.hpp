// Reads the network's parameters from text, which is small in a bundle and quick to compile.
//
// A parameter has four decimal places. Its code is twice its size in ten-thousandths, plus one if
// it is negative. The code is written in base 90, whose digits are the characters from `$` to `~`
// but the backslash. Most parameters are small, and take two digits, the first of them below 80.
// Larger ones have carries before those: a digit d of 80 or more adds (d - 79) * 80 * 90.
//
//     -0.2018    code  4037 =            44 * 90 + 77    digits     44 77    text  Pr
//      0.5066    code 10132 = 1 * 7200 + 32 * 90 + 52    digits  80 32 52    text uDX
#pragma once

#include <array>
#include <bit>
#include <gridwit/mines/detail/guess/network.hpp>
#include <gridwit/mines/detail/guess/weights.hpp>

namespace gridwit::mines::detail {

struct WeightCode {
  static constexpr int base = 90;
  static constexpr int first_carry = 80;
  static constexpr int carry_unit = first_carry * base;
  static constexpr float units_in_one = 10'000;

  static constexpr int digit_of(char letter) { return letter - '$' - (letter > '\\' ? 1 : 0); }
};

/// Decodes the parameter at `text`, and steps past it. Precondition: a whole one is there.
inline float read_parameter(const char*& text) {
  int code = 0;
  int digit = WeightCode::digit_of(*text++);
  for (; digit >= WeightCode::first_carry; digit = WeightCode::digit_of(*text++)) {
    code += (digit - WeightCode::first_carry + 1) * WeightCode::carry_unit;
  }
  code += digit * WeightCode::base + WeightCode::digit_of(*text++);
  const float size = static_cast<float>(code >> 1) / WeightCode::units_in_one;
  return code % 2 == 0 ? size : -size;
}

inline Network read_trained_network() {
  static_assert(weight_count == Parameters().size(), "the weights are for another network");
  Parameters parameters{};
  float* next = parameters.data();
  for (const char* text : weight_pieces) {
    while (*text != '\0') {
      if (*text == '\n') {
        ++text;
      } else {
        *next++ = read_parameter(text);
      }
    }
  }
  return std::bit_cast<Network>(parameters);
}

/// It is read at the first call.
inline const Network& trained_network() {
  static const Network network = read_trained_network();
  return network;
}

}  // namespace gridwit::mines::detail
