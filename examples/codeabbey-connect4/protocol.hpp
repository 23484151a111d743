// CodeAbbey's connect four on the wire: `name: value` lines, as text to values and back. Both the
// client and the referee use it.
#pragma once

#include <gridwit/connect4/position.hpp>
#include <gridwit/core/limits.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "codeabbey-connect4/token.hpp"

namespace codeabbey {

using gridwit::Seconds;
using gridwit::connect4::Column;
using Position = gridwit::connect4::Position<9, 8>;

inline constexpr Seconds move_limit{5};
inline constexpr std::size_t max_message_bytes = 1 << 16;

struct Request {
  Token token;
  std::optional<Column> move{};  ///< Without one, a new game starts.
};

struct Reply {
  std::optional<Column> move{};
  std::optional<std::string> state{};
  std::optional<std::string> end{};  ///< A victory token, or words for any other ending.
  std::optional<std::string> message{};

  friend bool operator==(const Reply&, const Reply&) = default;
};

/// What matters of an HTTP response.
struct Response {
  unsigned status = 200;
  std::string body{};

  [[nodiscard]] bool succeeded() const { return status / 100 == 2; }
};

[[nodiscard]] std::string to_text(const Request& request);
[[nodiscard]] std::string to_text(const Reply& reply);

/// Keys come in any order and case, and unknown ones are ignored. Throws an InputError.
[[nodiscard]] Request read_request(std::string_view text);

/// The same, for a reply, with any markup left out. Throws a ServerError for a web page, an error
/// status or an error text.
[[nodiscard]] Reply read_reply(const Response& response);

}  // namespace codeabbey
