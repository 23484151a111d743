#include "codeabbey-connect4/compression.hpp"

#include <algorithm>
#include <boost/beast/zlib/inflate_stream.hpp>
#include <boost/crc.hpp>
#include <cstdint>
#include <gridwit/core/text.hpp>

#include "codeabbey-connect4/token.hpp"

namespace codeabbey {
namespace {

namespace zlib = boost::beast::zlib;

[[noreturn]] void refuse_as_damaged(std::string_view inflated = {}) {
  throw ServerError("the compressed reply is damaged or cut short", inflated);
}

/// Takes `count` bytes off the front of `bytes`.
std::string_view take(std::string_view& bytes, std::size_t count) {
  if (count > bytes.size()) refuse_as_damaged();
  const std::string_view taken = bytes.substr(0, count);
  bytes.remove_prefix(count);
  return taken;
}

unsigned take_byte(std::string_view& bytes) {
  return static_cast<unsigned char>(take(bytes, 1).front());
}

std::string little_endian(std::uint32_t word) {
  std::string bytes;
  for (unsigned shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(word >> shift);
  return bytes;
}

/// The CRC-32 of `text`, and its length.
std::string gzip_trailer(std::string_view text) {
  boost::crc_32_type crc;
  crc.process_bytes(text.data(), text.size());
  return little_endian(crc.checksum()) + little_endian(static_cast<std::uint32_t>(text.size()));
}

/// The Adler-32 checksum of `text`, with the high byte first.
std::string zlib_trailer(std::string_view text) {
  constexpr std::uint32_t modulus = 65521;
  std::uint32_t sum = 1;
  std::uint32_t sum_of_sums = 0;
  for (const char byte : text) {
    sum = (sum + static_cast<unsigned char>(byte)) % modulus;
    sum_of_sums = (sum_of_sums + sum) % modulus;
  }
  std::string bytes = little_endian(sum_of_sums << 16U | sum);
  std::ranges::reverse(bytes);
  return bytes;
}

/// Takes deflated data and its trailer off the front of `bytes`, and adds what it holds to `text`.
void inflate(std::string_view& bytes, std::string (&trailer_of)(std::string_view),
             std::string& text, std::size_t max_size) {
  const std::size_t start = text.size();
  text.resize(max_size + 1);
  zlib::z_params stream{};
  stream.next_in = bytes.data();
  stream.avail_in = bytes.size();
  stream.next_out = &text[start];
  stream.avail_out = text.size() - start;
  boost::system::error_code error;
  zlib::inflate_stream().write(stream, zlib::Flush::sync, error);
  text.resize(start + stream.total_out);
  if (text.size() > max_size) {
    throw ServerError("the reply is too long for this game, once it is inflated", text);
  }
  // Beast may have read this far into the trailer.
  constexpr std::size_t read_ahead = 4;
  const std::string trailer = trailer_of(std::string_view(text).substr(start));
  const std::size_t at = bytes.substr(0, stream.total_in + trailer.size()).rfind(trailer);
  if (error != zlib::error::end_of_stream || at == std::string_view::npos ||
      at + read_ahead < stream.total_in) {
    refuse_as_damaged(text);
  }
  bytes.remove_prefix(at + trailer.size());
}

constexpr std::string_view gzip_signature = "\x1F\x8B\x08";

void skip_gzip_header(std::string_view& bytes) {
  enum Flag : unsigned { header_crc = 2, extra = 4, name = 8, comment = 16 };
  constexpr std::size_t time_and_system = 6;
  if (take(bytes, gzip_signature.size()) != gzip_signature) refuse_as_damaged();
  const unsigned flags = take_byte(bytes);
  take(bytes, time_and_system);
  if ((flags & extra) != 0) {
    const unsigned low = take_byte(bytes);
    take(bytes, low + 256 * take_byte(bytes));
  }
  for (const Flag ends_in_zero : {name, comment}) {
    while ((flags & ends_in_zero) != 0 && take_byte(bytes) != 0) {
    }
  }
  if ((flags & header_crc) != 0) take(bytes, 2);
}

/// A gzip stream is one or more members. What follows the last, such as a newline, is ignored.
std::string from_gzip(std::string_view bytes, std::size_t max_size) {
  std::string text;
  do {
    skip_gzip_header(bytes);
    inflate(bytes, gzip_trailer, text, max_size);
  } while (bytes.starts_with(gzip_signature.front()));
  return text;
}

std::string from_zlib(std::string_view bytes, std::size_t max_size) {
  constexpr std::size_t header_size = 2;
  take(bytes, header_size);
  std::string text;
  inflate(bytes, zlib_trailer, text, max_size);
  return text;
}

}  // namespace

std::string decompress(std::string body, std::string_view codings, std::size_t max_size) {
  auto names = gridwit::words(codings, ", \t");
  for (; !names.empty() && !body.empty(); names.pop_back()) {
    const std::string name = gridwit::lower_case(names.back());
    if (name == "gzip" || name == "x-gzip") {
      body = from_gzip(body, max_size);
    } else if (name == "deflate") {
      body = from_zlib(body, max_size);
    } else if (name != "identity" && name != "chunked") {  // Beast has joined the chunks.
      throw ServerError("the reply has an encoding other than gzip and deflate", names.back());
    }
  }
  return body;
}

}  // namespace codeabbey
