#include "codeabbey-connect4/http_client.hpp"

#include <doctest/doctest.h>

#include "codeabbey-connect4/compression.hpp"
#include "common/interrupt.hpp"
#include "sockets.hpp"
#include "support/programs.hpp"

using namespace codeabbey;
using namespace std::literals;
using test::Containing;
using test::MockServer;

namespace {

const Request first_request{Token("a+b/c")};
const Request move_request{Token("a+b/c"), Column{4}};

/// The body of the reply to one request, or the error in its place.
std::string result_of(const std::string& url, const Request& request, Seconds timeout = 120s) {
  try {
    return HttpClient(parse_url(url), timeout).send(request).body;
  } catch (const ServerError& error) {
    return error.what();
  }
}

MockServer::Action repeats(const std::string& head, const std::string& piece, Seconds pause = {}) {
  return [=](const test::Socket& client) {
    client.send(head);
    for (int sent = 0; sent < 100'000 && client.send(piece); ++sent) {
      std::this_thread::sleep_for(pause);
    }
  };
}

// `plain`, as zlib compresses it. `with_fields` has each optional field of a gzip header.
const std::string plain = "end: fine, fine, fine\n";
const std::string gzipped =
    "\x1F\x8B\x08\x00\x00\x00\x00\x00\x02\x03\x4B\xCD\x4B\xB1\x52\x48\xCB\xCC\x4B\xD5\x41\x22"
    "\xB9\x00\x9C\xEB\x04\xBF\x16\x00\x00\x00"s;
const std::string with_fields =
    "\x1F\x8B\x08\x1E\x00\x00\x00\x00\x02\x03\x02\x00\x61\x62\x6E\x00\x63\x00\xB9\x5B"s +
    gzipped.substr(10);
const std::string deflated =
    "\x78\x9C\x4B\xCD\x4B\xB1\x52\x48\xCB\xCC\x4B\xD5\x41\x22\xB9\x00\x54\x68\x07\x1A"s;

std::string repeated(const std::string& piece, std::size_t count) {
  std::string text;
  while (count-- > 0) text += piece;
  return text;
}

/// The result of a request that is answered with these header fields and this body.
std::string result_with(const std::string& fields, const std::string& body) {
  return result_of(MockServer{test::replies(body, "200 OK\r\n" + fields)}.url(), move_request);
}

}  // namespace

TEST_CASE("a request is a POST of plain text") {
  const MockServer server{test::replies("fine")};
  CHECK(result_of(server.url() + "/game.php?x=1", move_request) == "fine");
  const std::string request = server.requests().at(0);
  CHECK(request.starts_with("POST /game.php?x=1 HTTP/1.1\r\nHost: 127.0.0.1:"));
  CHECK(request == Containing{"Content-Type: text/plain\r\n"});
  CHECK(request.ends_with("\r\n\r\ntoken: a+b/c\nmove: 4\n"));
}

TEST_CASE("a reply may be chunked, ended by closing, or follow an interim one") {
  for (const char* bytes :
       {"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n1\r\nf\r\n3;x=y\r\nine\r\n0\r\n\r\n",
        "HTTP/1.0 200 OK\r\n\r\nfine",
        "HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 200 OK\r\nContent-Length: 4\r\n\r\nfine"}) {
    CHECK(result_of(MockServer{test::sends(bytes)}.url(), move_request) == "fine");
  }
}

TEST_CASE("a redirect keeps the POST, and later requests go straight to the new address") {
  for (const char* status : {"301", "302", "307", "308"}) {
    const MockServer moved{test::replies("fine")};
    const MockServer old{test::redirects(status, moved.url() + "/new")};
    HttpClient client(parse_url(old.url()), 120s);
    CHECK(client.send(first_request).body == "fine");
    CHECK(client.send(move_request).body == "fine");
    CHECK(old.requests().size() == 1);
    CHECK(moved.requests().at(0).starts_with("POST /new "));
    CHECK(moved.requests().at(0).ends_with("token: a+b/c\n"));
  }
}

TEST_CASE("after a 303 the result is fetched, and the move is not sent again") {
  const MockServer server{test::redirects("303", "result"), test::replies("fine")};
  CHECK(result_of(server.url(), move_request) == "fine");
  CHECK(server.requests().at(1).starts_with("GET /result "));
  CHECK(server.requests().at(1).ends_with("\r\n\r\n"));
}

TEST_CASE("the listener hears when a redirect takes the token to another host") {
  const auto hosts_named = [](const MockServer::Action& redirect) {
    const MockServer server{redirect, test::replies("fine")};
    HttpClient client(parse_url(server.url()), 120s);
    std::string hosts;
    client.on_new_host([&](const Url& url) { hosts += "http://" + url.authority(); });
    const Request request{Token("c2VjcmV0IHRva2Vu")};
    CHECK(client.send(request).body == "fine");
    CHECK(client.send(request).body == "fine");
    return hosts;
  };
  const MockServer other{test::replies("fine")};
  CHECK(hosts_named(test::redirects("307", other.url())) == other.url());
  CHECK(hosts_named(test::redirects("303", other.url() + "/?c2VjcmV0IHRva2Vu")) == other.url());
  CHECK(hosts_named(test::redirects("303", other.url())).empty());
  CHECK(hosts_named(test::redirects("307", "/new")).empty());
}

TEST_CASE("a reply's header may have 64 KiB, in one field or in many") {
  const std::string field = "X-Filler: " + std::string(1012, 'x') + "\r\n";
  CHECK(result_with("X: " + std::string(65'000, 'x'), "fine") == "fine");
  CHECK(result_with(repeated(field, 63) + "X: x", "fine") == "fine");
  CHECK(result_with("X: " + std::string(66'000, 'x'), "fine") == Containing{"too long"});
  CHECK(result_with(repeated(field, 66) + "X: x", "fine") == Containing{"too long"});
  CHECK(result_of(MockServer{repeats("HTTP/1.1 200 OK\r\n", field, 1ms)}.url(), move_request) ==
        Containing{"too long"});
}

TEST_CASE("a compressed reply is inflated, up to the same limit") {
  CHECK(result_with("Content-Encoding: gzip", gzipped) == plain);
  CHECK(result_with("content-encoding: identity, X-GZip", with_fields + "\n") == plain);
  CHECK(result_with("Content-Encoding: deflate", deflated) == plain);
  CHECK(result_with("Content-Encoding: gzip", "").empty());
  CHECK(result_with("Content-Encoding: br", "?") == Containing{"an encoding other than gzip"});
  CHECK(result_of(
            MockServer{
                test::sends("HTTP/1.1 200 OK\r\nTransfer-Encoding: gzip, chunked\r\n\r\n20\r\n" +
                            gzipped + "\r\n0\r\n\r\n")}
                .url(),
            move_request) == plain);

  CHECK(decompress(repeated(gzipped, 3), "gzip", 3 * plain.size()) == repeated(plain, 3));
  CHECK_THROWS_WITH((void)decompress(repeated(gzipped, 3), "gzip", 3 * plain.size() - 1),
                    "the reply is too long for this game, once it is inflated");
}

TEST_CASE("damage to a compressed reply never changes its text unnoticed") {
  for (const auto& [coding, bytes] : {std::pair{"gzip", with_fields}, {"deflate", deflated}}) {
    for (std::size_t size = 1; size < bytes.size(); ++size) {
      CHECK_THROWS_AS((void)decompress(bytes.substr(0, size), coding, 999), ServerError);
    }
    for (std::size_t bit = 0; bit < 8 * bytes.size(); ++bit) {
      std::string damaged = bytes;
      damaged[bit / 8] = static_cast<char>(damaged[bit / 8] ^ (1 << bit % 8));
      try {
        const std::string text = decompress(damaged, coding, 999);
        CHECK(text == plain);
      } catch (const ServerError& error) {
        CHECK(error.what() == "the compressed reply is damaged or cut short"sv);
      }
    }
  }
}

TEST_CASE("a redirect that leads nowhere is an error") {
  const MockServer circle{test::redirects("302", "/")};
  CHECK(result_of(circle.url(), move_request) == "the server's redirects do not end");
  CHECK(circle.requests().size() == 1);
  CHECK(result_of(MockServer{test::redirects("307", "deeper/")}.url(), move_request) ==
        "the server's redirects do not end");
  CHECK(result_of(MockServer{test::replies("", "301 Moved")}.url(), move_request) ==
        "the server sent a redirect with no address");
  const std::string secure = "https" + circle.url().substr(4);
  CHECK(result_of(MockServer{test::redirects("301", secure)}.url(), move_request) ==
        Containing{"cannot follow a redirect: https is not supported"});
}

TEST_CASE("a move whose reply is lost is never sent again") {
  for (const char* bytes :
       {"", "HTTP/1.1 2", "HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\nend: ab",
        "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n1\r\nf\r\n"}) {
    const MockServer server{test::sends(bytes), test::replies("fine")};
    CHECK(result_of(server.url(), move_request) == Containing{"the move may have been played"});
    CHECK(server.requests().size() == 1);
  }
}

TEST_CASE("the request that starts a game is tried three times") {
  CHECK(result_of(MockServer{test::hangs_up, test::hangs_up, test::replies("fine")}.url(),
                  first_request) == "fine");
  const MockServer server{test::hangs_up};
  CHECK(result_of(server.url(), first_request) == Containing{"closed the connection"});
  CHECK(server.requests().size() == 3);
}

TEST_CASE("a refused connection is named") {
  const auto nobody_listens = test::Socket::bound();
  CHECK(result_of(nobody_listens.url(), move_request) == Containing{"Connection refused"});
}

TEST_CASE("a server that stalls, drips or dithers meets the time limit") {
  for (const auto& action :
       {MockServer::Action(test::stalls), repeats("HTTP/1.1 200 OK\r\nX: ", "x", 2ms),
        repeats("HTTP/1.1 200 OK\r\n\r\n", "x", 2ms),
        repeats("", "HTTP/1.1 100 Continue\r\n\r\n", 1ms)}) {
    const MockServer server{action};
    CHECK(result_of(server.url(), move_request, 80ms) == Containing{"timeout: "});
    CHECK(server.requests().size() <= 1);
  }
}

TEST_CASE("a reply without end is cut off") {
  const std::string filler(4096, 'x');
  const std::string chunked = "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n";
  for (const auto& action :
       {repeats("HTTP/1.1 200 OK\r\n\r\n", filler), repeats("HTTP/1.1 200 OK\r\nX: ", filler),
        repeats("HTTP/1.1 200 OK\r\nContent-Length: 99999999999\r\n\r\n", filler),
        repeats(chunked, "1000\r\n" + filler + "\r\n"), repeats(chunked + "1;", filler)}) {
    CHECK(result_of(MockServer{action}.url(), move_request) == Containing{"the reply is too long"});
  }
}

TEST_CASE("a server that does not speak HTTP is named") {
  CHECK(result_of(MockServer{test::sends("Hello there, friend\r\n\r\n")}.url(), first_request) ==
        Containing{"the reply is not HTTP"});
}

TEST_CASE("a stop ends the wait for a reply") {
  std::stop_source source;
  const MockServer server{[&](const test::Socket& client) {
    source.request_stop();
    test::stalls(client);
  }};
  CHECK_THROWS_AS(
      (void)HttpClient(parse_url(server.url()), 120s, source.get_token()).send(move_request),
      cli::Interrupted);
}
