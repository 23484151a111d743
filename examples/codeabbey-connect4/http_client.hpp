// Sends the game's requests over HTTP. Each has a connection of its own, so a server that closes
// idle ones can never leave us in doubt whether a move was taken.
#pragma once

#include <functional>
#include <stop_token>
#include <utility>

#include "codeabbey-connect4/protocol.hpp"
#include "codeabbey-connect4/url.hpp"

namespace codeabbey {

class HttpClient {
 public:
  /// `timeout` bounds each `send`, with all its redirects and retries.
  HttpClient(Url url, Seconds timeout, std::stop_token stop = {});

  /// `listener` is called before a redirect takes the token to another host or port.
  void on_new_host(std::function<void(const Url&)> listener) { on_new_host_ = std::move(listener); }

  /// Follows redirects, and sends later requests straight to the new address. Tries again after a
  /// failure only if no move can have been taken. Throws a ServerError, or cli::Interrupted.
  [[nodiscard]] Response send(const Request& request);

 private:
  Url url_;
  Seconds timeout_;
  std::stop_token stop_;
  std::function<void(const Url&)> on_new_host_;
};

}  // namespace codeabbey
