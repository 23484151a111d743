#include "codeabbey-connect4/http_client.hpp"

#include <algorithm>
#include <boost/asio/connect.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <gridwit/version.hpp>
#include <sstream>
#include <thread>

#include "codeabbey-connect4/compression.hpp"
#include "common/interrupt.hpp"

namespace codeabbey {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using boost::system::error_code;
using Clock = std::chrono::steady_clock;
using HttpRequest = http::request<http::string_body>;
using HttpResponse = http::response<http::string_body>;

/// No connection was made, so the server has seen nothing.
class ConnectionRefused : public ServerError {
 public:
  using ServerError::ServerError;
};

/// The connection ended before a whole reply came.
class ConnectionLost : public ServerError {
 public:
  using ServerError::ServerError;
};

/// How long one `send` may go on.
struct Patience {
  Seconds timeout;
  std::stop_token stop;
  Clock::time_point start = Clock::now();

  void check(std::string_view awaited) const {
    if (stop.stop_requested()) throw cli::Interrupted();
    if (Clock::now() - start < timeout) return;
    std::ostringstream message;
    message << "timeout: " << awaited << " within " << timeout.count() << " s";
    throw ServerError(message.str());
  }
};

/// Beast's own limit misses the fields that it has read by the time that more arrive.
std::size_t size_of(const http::fields& fields) {
  std::size_t bytes = 0;
  for (const auto& field : fields) bytes += field.name_string().size() + field.value().size();
  return bytes;
}

/// Asio's operations made blocking, under one deadline.
class Connection {
 public:
  Connection(const Url& url, const Patience& patience) : patience_(patience) {
    tcp::resolver::results_type addresses;
    resolver_.async_resolve(url.host, std::to_string(url.port),
                            [&](error_code error, const tcp::resolver::results_type& found) {
                              result_ = error;
                              addresses = found;
                            });
    error_code error = await("the host's address was not found");
    if (!error) {
      asio::async_connect(socket_, addresses, Finish{result_});
      error = await("the server accepted no connection");
    }
    if (error) {
      throw ConnectionRefused("cannot connect to " + url.authority() + ": " + error.message());
    }
  }

  HttpResponse exchange(const HttpRequest& request) {
    std::ostringstream text;
    text << request;
    const std::string bytes = text.str();
    asio::async_write(socket_, asio::buffer(bytes), Finish{result_});
    check(await("the server took no request"));

    while (true) {
      HttpResponse response = read_response();
      if (response.result_int() >= 200) return response;  // Else an interim one: 100 Continue.
    }
  }

 private:
  struct Finish {
    std::optional<error_code>& result;
    void operator()(error_code error, const auto& /*count_or_address*/) const { result = error; }
  };

  HttpResponse read_response() {
    http::response_parser<http::string_body> parser;
    parser.header_limit(max_message_bytes);
    parser.body_limit(max_message_bytes);
    while (!parser.is_done()) {
      http::async_read_some(socket_, buffer_, parser, Finish{result_});
      try {
        check(await("the server sent no whole reply"));
        if (size_of(parser.get().base()) > max_message_bytes) check(http::error::header_limit);
      } catch (ServerError& error) {
        error.set_evidence(parser.get().body());
        throw;
      }
    }
    return parser.release();
  }

  error_code await(std::string_view awaited) {
    io_.restart();
    while (!result_) {
      patience_.check(awaited);
      io_.run_one_for(std::chrono::milliseconds(20));
    }
    return *std::exchange(result_, std::nullopt);
  }

  static void check(error_code error) {
    if (!error) return;
    if (error == http::error::body_limit || error == http::error::header_limit ||
        error == http::error::buffer_overflow) {
      throw ServerError("the reply is too long for this game: a web page, or without end");
    }
    const bool closed =
        error == http::error::end_of_stream || error == http::error::partial_message;
    if (closed || error.category() != make_error_code(http::error::bad_version).category()) {
      throw ConnectionLost("the server closed the connection before a whole reply came");
    }
    throw ServerError("the reply is not HTTP (" + error.message() + ")");
  }

  const Patience& patience_;
  std::optional<error_code> result_;
  asio::io_context io_;
  tcp::resolver resolver_{io_};
  tcp::socket socket_{io_};
  boost::beast::flat_buffer buffer_{max_message_bytes};
};

/// A POST of `body` or, without one, a GET.
HttpRequest to_http(const Url& url, const std::optional<std::string>& body) {
  HttpRequest request{body ? http::verb::post : http::verb::get, url.target, 11};
  request.set(http::field::host, url.authority());
  request.set(http::field::user_agent, "gridwit/" + std::string(gridwit::version));
  request.set(http::field::accept_encoding, "identity");
  request.keep_alive(false);
  if (body) {
    request.set(http::field::content_type, "text/plain");
    request.body() = *body;
    request.prepare_payload();
  }
  return request;
}

HttpResponse fetch(const Url& url, const std::optional<std::string>& body, bool has_move,
                   const Patience& patience) {
  constexpr int attempts = 3;
  for (int attempt = 1;; ++attempt) {
    try {
      return Connection(url, patience).exchange(to_http(url, body));
    } catch (const ConnectionRefused&) {
      if (attempt == attempts) throw;
    } catch (const ConnectionLost& error) {
      if (has_move) {
        throw ServerError(
            std::string(error.what()) + "; the move may have been played, so it is not sent again",
            error.evidence());
      }
      if (attempt == attempts) throw;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(50 * attempt));
  }
}

std::string plain_body(const HttpResponse& response) {
  std::string codings;
  for (const http::field name : {http::field::content_encoding, http::field::transfer_encoding}) {
    for (auto [field, end] = response.equal_range(name); field != end; ++field) {
      codings += std::string(field->value()) + ',';
    }
  }
  return decompress(response.body(), codings, max_message_bytes);
}

bool is_redirect(unsigned status) {
  return (status >= 301 && status <= 303) || status == 307 || status == 308;
}

Url redirect_target(const Url& from, const HttpResponse& response) {
  const std::string location(response[http::field::location]);
  if (location.empty()) throw ServerError("the server sent a redirect with no address");
  try {
    return resolve_url(from, location);
  } catch (const gridwit::InputError& error) {
    throw ServerError(std::string("cannot follow a redirect: ") + error.what(), location);
  }
}

}  // namespace

HttpClient::HttpClient(Url url, Seconds timeout, std::stop_token stop)
    : url_(std::move(url)), timeout_(timeout), stop_(std::move(stop)) {}

Response HttpClient::send(const Request& request) {
  constexpr int max_redirects = 8;
  const Patience patience{timeout_, stop_};
  std::optional<std::string> body = to_text(request);
  std::vector<Url> posted_to;
  Url url = url_;
  for (int redirects = 0; redirects <= max_redirects; ++redirects) {
    if (body) {
      if (std::ranges::count(posted_to, url) != 0) break;
      posted_to.push_back(url_ = url);
    }
    const HttpResponse response = fetch(url, body, body && request.move, patience);
    if (!is_redirect(response.result_int())) return {response.result_int(), plain_body(response)};
    const Url from = std::exchange(url, redirect_target(url, response));
    // 303 means that the request was acted on, and that its result is to be fetched.
    if (response.result() == http::status::see_other) body.reset();
    const bool takes_token = body || request.token.is_echoed_in(url.target);
    if (on_new_host_ && takes_token && url.authority() != from.authority()) on_new_host_(url);
  }
  throw ServerError("the server's redirects do not end");
}

}  // namespace codeabbey
