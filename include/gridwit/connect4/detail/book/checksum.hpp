// The checksum of books and their journals: 64-bit FNV-1a, as sixteen hexadecimal digits.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace gridwit::connect4::detail {

[[nodiscard]] inline std::string checksum_of(std::string_view text) {
  std::uint64_t hash = 0xCBF29CE484222325;
  for (const char letter : text) {
    hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001B3;
  }
  std::string digits;
  for (int shift = 60; shift >= 0; shift -= 4) {
    digits += "0123456789abcdef"[hash >> shift & 15U];
  }
  return digits;
}

}  // namespace gridwit::connect4::detail
