// A small HTTP server on 127.0.0.1. One thread serves all the clients, and none can hold it up.
#pragma once

#include <cstdint>
#include <functional>
#include <stop_token>
#include <string_view>

#include "codeabbey-connect4/protocol.hpp"

namespace codeabbey {

struct Service {
  std::uint16_t port = 0;  ///< Zero picks a free one.
  /// Called once, with the port, when clients can connect.
  std::function<void(std::uint16_t)> on_listening;
  /// Answers the body of a POST to any path.
  std::function<Response(std::string_view)> answer;
};

/// Serves until `stop`. Throws std::system_error if the port cannot be had.
void serve(const Service& service, const std::stop_token& stop);

}  // namespace codeabbey
