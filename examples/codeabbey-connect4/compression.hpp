// The client asks for plain replies, but some hosts compress them all the same. Beast inflates the
// data, and this reads the gzip (RFC 1952) or zlib (RFC 1950) wrapper around it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace codeabbey {

/// `body` with its `codings` undone: a header's list of them, in the order that they were applied.
/// Throws a ServerError if one is unknown, the data is damaged, or it inflates past `max_size`.
[[nodiscard]] std::string decompress(std::string body, std::string_view codings,
                                     std::size_t max_size);

}  // namespace codeabbey
