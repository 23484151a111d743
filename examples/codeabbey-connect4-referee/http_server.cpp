#include "codeabbey-connect4-referee/http_server.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <memory>
#include <sstream>

#include "common/descriptor.hpp"

namespace codeabbey {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using boost::system::error_code;

constexpr std::size_t max_request_bytes = 8192;
constexpr std::chrono::seconds idle_limit{30};

/// One client's connection. It lives as long as an operation on it is pending.
class Session : public std::enable_shared_from_this<Session> {
 public:
  Session(tcp::socket socket, const Service& service)
      : socket_(std::move(socket)), timer_(socket_.get_executor()), service_(service) {}

  void await_request() {
    timer_.expires_after(idle_limit);
    timer_.async_wait([weak = weak_from_this()](error_code error) {
      // NOLINTNEXTLINE(bugprone-unused-return-value): it returns `error` again
      if (const auto self = weak.lock(); self && !error) self->socket_.close(error);
    });
    parser_.emplace().body_limit(max_request_bytes);
    read();
  }

 private:
  /// The completion handler that goes on with `step`.
  struct Then {
    std::shared_ptr<Session> session;
    void (Session::*step)(error_code);
    void operator()(error_code error, std::size_t /*bytes*/) const { ((*session).*step)(error); }
  };
  Then then(void (Session::*step)(error_code)) { return {shared_from_this(), step}; }

  void read() { http::async_read_some(socket_, buffer_, *parser_, then(&Session::on_read)); }

  void on_read(error_code error) {
    if (error == http::error::end_of_stream || !socket_.is_open()) return;
    keep_alive_ = false;
    if (error == http::error::body_limit) return respond({413, "error: the request is too long\n"});
    if (error) return respond({400, "error: the request is not HTTP\n"});
    if (!parser_->is_done()) return read();

    const auto& request = parser_->get();
    if (request.method() != http::verb::post) return respond({405, "error: send a POST\n"});
    keep_alive_ = request.keep_alive();
    respond(service_.answer(request.body()));
  }

  void respond(const Response& answer) {
    http::response<http::string_body> response;
    response.result(answer.status);
    response.set(http::field::content_type, "text/plain");
    response.set(http::field::allow, "POST");
    response.set(http::field::connection, keep_alive_ ? "keep-alive" : "close");
    response.body() = answer.body;
    response.prepare_payload();
    std::ostringstream text;
    text << response;
    bytes_ = text.str();
    asio::async_write(socket_, asio::buffer(bytes_), then(&Session::on_written));
  }

  void on_written(error_code error) {
    if (error) return;
    if (keep_alive_) return await_request();
    // NOLINTNEXTLINE(bugprone-unused-return-value): it returns `error` again
    socket_.shutdown(tcp::socket::shutdown_send, error);
    discard(error);
  }

  // Closing with input unread would reset the connection, and the client could miss our answer.
  void discard(error_code error) {
    bytes_.resize(max_request_bytes);
    if (!error) socket_.async_read_some(asio::buffer(bytes_), then(&Session::discard));
  }

  tcp::socket socket_;
  asio::steady_timer timer_;
  const Service& service_;
  boost::beast::flat_buffer buffer_{2 * max_request_bytes};
  std::optional<http::request_parser<http::string_body>> parser_;
  std::string bytes_;
  bool keep_alive_ = false;
};

class Listener {
 public:
  Listener(asio::io_context& io, const Service& service)
      : acceptor_(io), pause_(io), service_(service) {
    try {
      acceptor_ = tcp::acceptor(io, {asio::ip::address_v4::loopback(), service.port});
    } catch (const boost::system::system_error& error) {
      cli::throw_system_error(error.code().value(),
                              "cannot listen on port " + std::to_string(service.port));
    }
    accept();
  }

  [[nodiscard]] std::uint16_t port() const { return acceptor_.local_endpoint().port(); }

 private:
  void accept() {
    acceptor_.async_accept([this](error_code error, tcp::socket socket) {
      if (!error) {
        std::make_shared<Session>(std::move(socket), service_)->await_request();
        return accept();
      }
      // Most likely we are out of descriptors, until some client leaves.
      pause_.expires_after(std::chrono::milliseconds(50));
      pause_.async_wait([this](error_code /*error*/) { accept(); });
    });
  }

  tcp::acceptor acceptor_;
  asio::steady_timer pause_;
  const Service& service_;
};

}  // namespace

void serve(const Service& service, const std::stop_token& stop) {
  asio::io_context io;
  Listener listener(io, service);
  const std::stop_callback on_stop(stop, [&io] { io.stop(); });
  service.on_listening(listener.port());
  io.run();
}

}  // namespace codeabbey
