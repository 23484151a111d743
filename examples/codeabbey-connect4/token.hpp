// The player's secret. It goes into requests, and is kept out of every message.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>

namespace codeabbey {

class Token {
 public:
  static constexpr std::size_t max_length = 1024;

  /// Drops the white space around `text`. Throws an InputError, which does not quote it, unless
  /// what is left is one word of printable ASCII.
  explicit Token(std::string_view text);

  [[nodiscard]] const std::string& secret() const { return secret_; }

  /// Whether `text` holds the token, or a piece of it too long for a coincidence.
  [[nodiscard]] bool is_echoed_in(std::string_view text) const;

  /// A server's text, quoted for a message, with any echo of the token blanked.
  [[nodiscard]] std::string quote_without_secret(std::string_view text) const;

 private:
  std::string secret_;
};

/// The server, or the way to it, failed. What it sent may echo the token, so that is held apart
/// from `what()`, for `Token::quote_without_secret`.
class ServerError : public std::runtime_error {
 public:
  explicit ServerError(const std::string& cause, std::string_view evidence = {})
      : std::runtime_error(cause), evidence_(evidence) {}

  [[nodiscard]] const std::string& evidence() const { return evidence_; }
  void set_evidence(std::string_view evidence) { evidence_ = evidence; }

 private:
  std::string evidence_;
};

}  // namespace codeabbey
