#include "codeabbey-connect4/token.hpp"

#include <algorithm>
#include <cctype>
#include <gridwit/core/text.hpp>

namespace codeabbey {

Token::Token(std::string_view text) : secret_(gridwit::trim(text)) {
  if (secret_.empty()) throw gridwit::InputError("the token is empty");
  if (secret_.size() > max_length) {
    throw gridwit::InputError("the token is longer than " + std::to_string(max_length) + " bytes");
  }
  if (secret_.find_first_of("\r\n") != std::string::npos) {
    throw gridwit::InputError("the token has a line break in it");
  }
  if (std::ranges::any_of(secret_, [](char c) { return c <= ' ' || c > '~'; })) {
    throw gridwit::InputError("the token has a space in it, or a byte that is not printable ASCII");
  }
}

bool Token::is_echoed_in(std::string_view text) const {
  constexpr std::size_t piece = 12;
  for (std::size_t start = 0; start + piece <= secret_.size(); ++start) {
    if (text.find(secret_.substr(start, piece)) != std::string_view::npos) return true;
  }
  return text == secret_;
}

std::string Token::quote_without_secret(std::string_view text) const {
  constexpr std::size_t shown = 120;
  // An echo may be cut short or partly escaped, so any piece of this length is blanked. A token
  // that is shorter still could be part of any word, and is blanked only where it stands alone.
  constexpr std::size_t telling_length = 6;
  const std::size_t length = std::min(secret_.size(), telling_length);

  text = gridwit::trim(text);
  const auto is_letter_at = [text](std::size_t index) {
    return index < text.size() && std::isalnum(static_cast<unsigned char>(text[index])) != 0;
  };
  std::string blanked(text.substr(0, shown + length));
  for (std::size_t start = 0; start + length <= blanked.size(); ++start) {
    const bool alone = !is_letter_at(start - 1) && !is_letter_at(start + length);
    if (secret_.find(text.substr(start, length)) != std::string::npos &&
        (length == telling_length || alone)) {
      blanked.replace(start, length, length, '*');
    }
  }
  std::ranges::replace_if(
      blanked, [](char c) { return c == '\r' || c == '\n'; }, ' ');
  return gridwit::quote(blanked, shown);
}

}  // namespace codeabbey
