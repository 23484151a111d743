// Bare sockets on 127.0.0.1, for playing a server or a client that misbehaves.
#pragma once

#include <netinet/in.h>
#include <sys/socket.h>

#include <cstdint>
#include <functional>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "common/descriptor.hpp"

namespace test {

class Socket {
 public:
  /// Holds a free port. Until it listens, connections to that port are refused.
  static Socket bound() {
    Socket socket;
    socket.attach(::bind, 0);
    return socket;
  }
  static Socket connected_to(std::uint16_t port) {
    Socket socket;
    socket.attach(::connect, port);
    return socket;
  }
  explicit Socket(int number = ::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) : own_(number) {}

  [[nodiscard]] int number() const { return own_.number(); }
  [[nodiscard]] std::string url() const {
    sockaddr_in address{};
    socklen_t size = sizeof address;
    ::getsockname(number(), reinterpret_cast<sockaddr*>(&address), &size);
    return "http://127.0.0.1:" + std::to_string(ntohs(address.sin_port));
  }

  /// False once the other side has gone.
  bool send(std::string_view bytes) const {
    return ::send(number(), bytes.data(), bytes.size(), MSG_NOSIGNAL) == std::ssize(bytes);
  }

  /// One HTTP message whose length is stated, or what came of it before the other side left.
  [[nodiscard]] std::string receive() const {
    std::string message;
    char byte = 0;
    const auto take = [&] { return ::recv(number(), &byte, 1, 0) == 1; };
    while (!message.ends_with("\r\n\r\n") && take()) message += byte;
    constexpr std::string_view key = "Content-Length: ";
    const std::size_t at = message.find(key);
    int left = at == std::string::npos ? 0 : std::stoi(message.substr(at + key.size()));
    while (left-- > 0 && take()) message += byte;
    return message;
  }

 private:
  void attach(int (*call)(int, const sockaddr*, socklen_t), std::uint16_t port) const {
    const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {}};
    if (call(number(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
      cli::throw_system_error(errno, "cannot use a loopback socket");
    }
  }

  cli::Descriptor own_;
};

/// Reads a request on each connection, does the next thing in its script, and hangs up. The last
/// thing in the script is done for all further connections.
class MockServer {
 public:
  using Action = std::function<void(const Socket&)>;

  MockServer(std::initializer_list<Action> script) : script_(script) {
    ::listen(listener_.number(), SOMAXCONN);
    thread_ = std::jthread([this] { serve(); });
  }
  ~MockServer() { ::shutdown(listener_.number(), SHUT_RDWR); }

  [[nodiscard]] std::string url() const { return listener_.url(); }
  [[nodiscard]] std::vector<std::string> requests() const {
    const std::scoped_lock lock(mutex_);
    return requests_;
  }

 private:
  void serve() {
    for (std::size_t turn = 0;; ++turn) {
      const Socket client(::accept4(listener_.number(), nullptr, nullptr, SOCK_CLOEXEC));
      if (client.number() < 0) return;
      record(client.receive());
      script_[std::min(turn, script_.size() - 1)](client);
    }
  }

  void record(const std::string& request) {
    const std::scoped_lock lock(mutex_);
    requests_.push_back(request);
  }

  std::vector<Action> script_;
  Socket listener_ = Socket::bound();
  mutable std::mutex mutex_;
  std::vector<std::string> requests_;
  std::jthread thread_;
};

inline MockServer::Action sends(const std::string& bytes) {
  return [bytes](const Socket& client) { client.send(bytes); };
}

inline MockServer::Action replies(const std::string& body, const std::string& status = "200 OK") {
  return sends("HTTP/1.1 " + status + "\r\nContent-Length: " + std::to_string(body.size()) +
               "\r\n\r\n" + body);
}

inline MockServer::Action redirects(const std::string& status, const std::string& location) {
  return replies("", status + " Moved\r\nLocation: " + location);
}

inline void hangs_up(const Socket& /*client*/) {}

/// Says nothing, until the client leaves.
inline void stalls(const Socket& client) { (void)client.receive(); }

}  // namespace test
