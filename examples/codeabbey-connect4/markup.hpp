// A PHP page, or the site that hosts it, may put HTML around the lines of a reply.
#pragma once

#include <string>
#include <string_view>

namespace codeabbey {

/// `text` without its tags, comments, scripts and styles, in linear time. Each ends a line, unless
/// it stands next to the colon of one: `<b>end</b>: <i>X</i>more` becomes `end: X` and `more`.
[[nodiscard]] std::string without_markup(std::string_view text);

}  // namespace codeabbey
