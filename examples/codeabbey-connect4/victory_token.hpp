// Tells a victory token from the words that a server may send in its place.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "codeabbey-connect4/token.hpp"

namespace codeabbey {

/// The site's tokens are 24 random characters of base64. So this asks for 16 or more, varied and
/// of both cases, that are not plainly words run together, as `Http429TooManyRequests` is.
[[nodiscard]] bool looks_like_a_token(std::string_view text);

/// The long run of base64 after an `end:` anywhere in `text`, unless it echoes `own`. The client
/// shows it when it refuses a reply, since a victory token is sent only once.
[[nodiscard]] std::optional<std::string> possible_victory_token(std::string_view text,
                                                                const Token& own);

}  // namespace codeabbey
