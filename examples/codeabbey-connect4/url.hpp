// Plain http URLs, and where a redirect leads.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace codeabbey {

struct Url {
  std::string host;  ///< A name or an address; an IPv6 one has no brackets.
  std::uint16_t port = 80;
  std::string target = "/";  ///< The path and the query, escaped for a request line.

  /// The value of a Host header.
  [[nodiscard]] std::string authority() const;

  friend bool operator==(const Url&, const Url&) = default;
};

/// `http://` may be left out. Throws an InputError, which never quotes the text.
[[nodiscard]] Url parse_url(std::string_view text);

/// The URL that a Location header names, whether it is absolute or relative to `base`.
[[nodiscard]] Url resolve_url(const Url& base, std::string_view location);

}  // namespace codeabbey
