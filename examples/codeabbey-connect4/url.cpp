#include "codeabbey-connect4/url.hpp"

#include <algorithm>
#include <gridwit/core/text.hpp>

namespace codeabbey {
namespace {

constexpr auto npos = std::string_view::npos;

/// The scheme in lower case, or "" if `text` starts with none.
std::string scheme_of(std::string_view text) {
  const std::size_t end = text.find("://");
  return end != npos && end == text.find_first_of(":/?#") ? gridwit::lower_case(text.substr(0, end))
                                                          : "";
}

/// `path` without its `.` and `..` steps. It starts with a slash.
std::string without_dots(std::string_view path) {
  std::string result;
  while (!path.empty()) {
    const std::string_view step = path.substr(0, path.find('/', 1));
    path.remove_prefix(step.size());
    if (step == "/..") result.erase(std::min(result.rfind('/'), result.size()));
    if (step != "/." && step != "/..") {
      result += step;
    } else if (path.empty()) {
      result += '/';
    }
  }
  return result;
}

/// What follows the host, made safe for a request line: no byte of it can end that line.
std::string to_target(std::string_view text) {
  constexpr std::string_view hex = "0123456789ABCDEF";
  std::string target = text.starts_with('/') ? "" : "/";
  for (const char letter : text.substr(0, text.find('#'))) {
    const auto byte = static_cast<unsigned char>(letter);
    if (byte > ' ' && byte <= '~') {
      target += letter;
    } else {
      target += {'%', hex[byte / 16U], hex[byte % 16U]};
    }
  }
  const std::size_t query = std::min(target.find('?'), target.size());
  return without_dots(target.substr(0, query)) + target.substr(query);
}

std::uint16_t to_port(std::string_view digits) {
  try {
    return gridwit::parse_integer<std::uint16_t>(digits, "the port", 1);
  } catch (const gridwit::InputError&) {
    throw gridwit::InputError("the port is not a number from 1 to 65535");
  }
}

}  // namespace

std::string Url::authority() const {
  const std::string name = host.find(':') == npos ? host : '[' + host + ']';
  return port == 80 ? name : name + ':' + std::to_string(port);
}

Url parse_url(std::string_view text) {
  using gridwit::InputError;
  text = gridwit::trim(text);
  const std::string scheme = scheme_of(text);
  if (scheme == "https") throw InputError("https is not supported: this client speaks plain http");
  if (!scheme.empty() && scheme != "http") throw InputError("only http:// is supported");
  if (!scheme.empty()) text.remove_prefix(std::string_view("http://").size());

  std::string_view host = text.substr(0, text.find_first_of("/?#"));
  if (host.find('@') != npos) throw InputError("a user name or password is not supported");
  Url url{.host = {}, .target = to_target(text.substr(host.size()))};
  if (const std::size_t colon = host.rfind(':'); colon != npos && !host.ends_with(']')) {
    url.port = to_port(host.substr(colon + 1));
    host = host.substr(0, colon);
  }
  const bool ipv6 = host.starts_with('[') && host.ends_with(']');
  url.host = gridwit::lower_case(ipv6 ? host.substr(1, host.size() - 2) : host);
  const char* const allowed =
      ipv6 ? "0123456789abcdef:." : "0123456789abcdefghijklmnopqrstuvwxyz.-_";
  if (url.host.empty() || url.host.find_first_not_of(allowed) != npos) {
    throw InputError("there is no valid host name, as in http://HOST:PORT/PATH");
  }
  return url;
}

Url resolve_url(const Url& base, std::string_view location) {
  location = gridwit::trim(location.substr(0, location.find('#')));
  if (!scheme_of(location).empty()) return parse_url(location);
  if (location.starts_with("//")) return parse_url(location.substr(2));
  if (location.empty()) return base;

  std::string prefix = base.target.substr(0, base.target.find('?'));
  if (!location.starts_with('?')) prefix.erase(prefix.rfind('/') + 1);
  if (location.starts_with('/')) prefix.clear();
  return {base.host, base.port, to_target(prefix.append(location))};
}

}  // namespace codeabbey
