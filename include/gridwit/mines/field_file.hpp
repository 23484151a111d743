// The `.mbf` file that players trade: a whole field, in binary.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridwit/core/error.hpp>
#include <gridwit/core/expected.hpp>
#include <gridwit/mines/field.hpp>
#include <istream>
#include <string>
#include <string_view>
#include <utility>

namespace gridwit::mines {

namespace detail {

inline constexpr std::size_t mbf_header = 4;
inline constexpr int mbf_max_side = 255;
inline constexpr std::size_t mbf_longest = mbf_header + 2 * 0xFFFF;

/// The first `count` bytes, or all if there are fewer.
inline Expected<std::string> read_bytes(std::istream& input, std::size_t count) {
  std::string bytes(count, '\0');
  input.read(bytes.data(), std::ssize(bytes));
  bytes.resize(static_cast<std::size_t>(input.gcount()));
  if (input.fail() && !input.eof()) {
    return InputError("the input cannot be read");
  }
  return bytes;
}

/// Any file has some first four bytes, so they count for nothing until its length bears them out.
inline Expected<Field> parse_mbf(std::string_view bytes) {
  const auto byte = [bytes](std::size_t at) -> int {
    return static_cast<unsigned char>(bytes[at]);
  };
  if (bytes.size() < mbf_header) {
    return input_error("it is too short for a header of 4 bytes");
  }
  const Size size{byte(0), byte(1)};
  const int mines = byte(2) * 256 + byte(3);
  const std::size_t length = mbf_header + 2 * static_cast<std::size_t>(mines);
  const MaybeError error = deal_error({size, mines}, FirstCell::unprotected, {});
  if (bytes.size() != length && error) {
    return input_error("its first 4 bytes are not a size and a count that fit the rest");
  }
  if (bytes.size() != length) {
    return input_error("it is too ", bytes.size() < length ? "short" : "long", ", as ", mines,
                       " mines take ", length, " bytes, not ", bytes.size());
  }
  if (error) {
    return *error;
  }
  Field field(size);
  for (std::size_t at = mbf_header; at < length; at += 2) {
    const Cell cell{byte(at + 1), byte(at)};
    if (!size.contains(cell)) {
      return off_board(size, cell);
    }
    if (!field.add_mine(cell)) {
      return input_error("it has two mines at ", cell);
    }
  }
  return field;
}

}  // namespace detail

/// Reads the bytes of an `.mbf` file: the width, the height, the number of mines in two bytes with
/// the high one first, and then a column and a row for each mine.
inline Expected<Field> try_read_mbf(std::string_view bytes) {
  Expected<Field> field = detail::parse_mbf(bytes);
  return field ? std::move(field)
               : detail::input_error("this is not an .mbf field: ", field.error().cause());
}

inline Expected<Field> try_read_mbf(std::istream& input) {
  const auto bytes = detail::read_bytes(input, detail::mbf_longest + 1);
  return bytes ? try_read_mbf(*bytes) : bytes.error();
}

/// These two throw the error.
[[nodiscard]] inline Field read_mbf(std::string_view bytes) { return try_read_mbf(bytes).value(); }
[[nodiscard]] inline Field read_mbf(std::istream& input) { return try_read_mbf(input).value(); }

/// The bytes of an `.mbf` file. Throws an `InputError` if a side is past 255.
[[nodiscard]] inline std::string write_mbf(const Field& field) {
  const Size size = field.size();
  if ((std::max)(size.width, size.height) > detail::mbf_max_side) {
    gridwit::detail::refuse("an .mbf file holds at most 255x255, not ", size);
  }
  std::string bytes;
  const auto put = [&bytes](int first, int second) {
    bytes += {static_cast<char>(first), static_cast<char>(second)};
  };
  put(size.width, size.height);
  put(field.mines() / 256, field.mines() % 256);
  for (const Cell cell : Cells(size)) {
    if (field.has_mine(cell)) {
      put(cell.column, cell.row);
    }
  }
  return bytes;
}

}  // namespace gridwit::mines
