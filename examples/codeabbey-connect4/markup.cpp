#include "codeabbey-connect4/markup.hpp"

#include <gridwit/core/text.hpp>

namespace codeabbey {
namespace {

/// The length of the markup that `text`, in lower case, starts with; 0 if there is none.
std::size_t markup_length(std::string_view text) {
  constexpr auto npos = std::string_view::npos;
  const auto through = [text](std::string_view close) {
    const std::size_t at = text.find(close);
    return at == npos ? text.size() : at + close.size();
  };
  if (text.starts_with("&nbsp;")) return through(";");
  if (text.starts_with("<!--")) return through("-->");
  if (text.starts_with("<script")) return through("</script>");
  if (text.starts_with("<style")) return through("</style>");
  if (text.size() < 2 || text[0] != '<') return 0;
  if ((text[1] < 'a' || text[1] > 'z') && text[1] != '/' && text[1] != '!') return 0;
  // A stray `<` must not swallow the lines after its own.
  const std::size_t last = text.find_first_of(">\n");
  return last == npos ? text.size() : last + 1;
}

}  // namespace

std::string without_markup(std::string_view text) {
  const std::string lower = gridwit::lower_case(text);
  std::string plain;
  char last_visible = '\n';
  for (std::size_t at = 0; at < text.size();) {
    if (const std::size_t length = markup_length(std::string_view(lower).substr(at)); length > 0) {
      at += length;
      if (last_visible != ':' && !text.substr(at).starts_with(':')) plain += '\n';
    } else {
      if (text[at] != ' ' && text[at] != '\t') last_visible = text[at];
      plain += text[at++];
    }
  }
  return plain;
}

}  // namespace codeabbey
