#include "support/programs.hpp"

#include <doctest/doctest.h>

#include <csignal>
#include <future>

#include "codeabbey-connect4/url.hpp"
#include "sockets.hpp"

using test::Containing;
using test::MockServer;

namespace {

const std::string secret = "c2VjcmV0+IHRva2Vu/MTIzNA";

class RunningReferee {
 public:
  explicit RunningReferee(const std::string& opponent = "random")
      : process({test::program_path("codeabbey-connect4-referee"), "--port", "0", "--seed", "1",
                 "--opponent", opponent, "--move-limit", "120"}),
        url(process.read_line().value()) {}

  [[nodiscard]] test::Socket connect() const {
    return test::Socket::connected_to(codeabbey::parse_url(url).port);
  }
  [[nodiscard]] std::string answer(const std::string& bytes) const {
    const test::Socket socket = connect();
    socket.send(bytes);
    return socket.receive();
  }

  cli::Process process;
  std::string url;
};

std::vector<std::string> client_command(const std::string& url) {
  return {test::program_path("codeabbey-connect4"), "--url", url, "--move-time=0.02",
          "--timeout=60"};
}

cli::Ending run_client(const std::string& url, const std::string& input = secret) {
  return cli::run_process(client_command(url), input);
}

std::string post(const std::string& body) {
  return "POST / HTTP/1.1\r\nContent-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body;
}

}  // namespace

TEST_CASE("the client beats the random opponent, and prints the victory token alone") {
  const RunningReferee referee;
  const auto ending = run_client(referee.url, "\xEF\xBB\xBF\r\n" + secret + "\r\n");
  CHECK(ending.code == 0);
  CHECK(ending.out.size() == 25);
  CHECK(ending.out.ends_with("==\n"));
  CHECK(ending.err.empty());
}

TEST_CASE("a whole game against a searching opponent is shown on stderr") {
  const RunningReferee referee("2");
  const auto ending =
      test::run({"codeabbey-connect4", "--url", referee.url, "--token", secret, "--move-time",
                 "0.005", "--threads", "2", "--show", "--timeout=60"});
  CHECK(ending.code == (ending.out.empty() ? 1 : 0));
  CHECK(ending.err == Containing{"  0  1  2  3  4  5  6  7  8\n\nWe play "});
  CHECK(ending.err.find(secret) == std::string::npos);
}

TEST_CASE("a lost game prints nothing on stdout, and exits with 1") {
  const MockServer server{test::replies("state: 0 2 0 0 0 0 0 0 1"),
                          test::replies("end: game is lost\r\nmessage: bye " + secret)};
  const auto ending = run_client(server.url());
  CHECK(ending.code == 1);
  CHECK(ending.out.empty());
  CHECK(ending.err ==
        "codeabbey-connect4: the game is lost; the server says "
        "'game is lost; bye ************************'\n");
}

TEST_CASE("after our line of four, only a plain token reaches stdout, and without its markup") {
  const auto answer_to_our_line = [](const std::string& reply) {
    return run_client(
        MockServer{test::replies("state: 111 0 0 22 0 0 0 0 2"), test::replies(reply)}.url());
  };
  const auto won = answer_to_our_line("end: q83vEjRWeJq8+N/wEjRWeA==<br>\r\n");
  CHECK(won.code == 0);
  CHECK(won.out == "q83vEjRWeJq8+N/wEjRWeA==\n");
  for (const std::string word :
       {"expired", "invalid", "Unauthorized", "null", "Http429TooManyRequests"}) {
    const auto ending = answer_to_our_line("end: " + word);
    CHECK(ending.code == 2);
    CHECK(ending.out.empty());
    CHECK(ending.err.ends_with("not plainly a victory token: 'end: " + word + "'\n"));
  }
}

TEST_CASE("an error's name in answer to the first move is no win") {
  const MockServer server{test::replies("state: 0 2 0 0 0 0 0 0 1"),
                          test::replies("end: Http429TooManyRequests")};
  const auto ending = run_client(server.url());
  CHECK(ending.code == 2);
  CHECK(ending.out.empty());
  CHECK(ending.err.ends_with("no win, loss or draw: 'end: Http429TooManyRequests'\n"));
}

TEST_CASE("an unclear ending goes to stderr, after a note of the redirect that led to it") {
  const std::string token = "q83vEjRWeJq8+N/wEjRWeA==";
  const std::string cut_short = "HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\nend: " + token;
  for (const auto& action : {test::replies("end: " + token), test::sends(cut_short)}) {
    const MockServer moved{test::replies("state: 0 2 0 0 0 0 0 0 1"), action};
    const auto ending = run_client(MockServer{test::redirects("307", moved.url())}.url());
    CHECK(ending.code == 2);
    CHECK(ending.out.empty());
    CHECK(
        ending.err.starts_with("codeabbey-connect4: a redirect takes the token to another host, '" +
                               codeabbey::parse_url(moved.url()).authority() + "'\n"));
    CHECK(ending.err.ends_with(": 'end: " + token + "'\n"));
  }
}

TEST_CASE("whatever the server echoes, an error never shows the token") {
  for (const auto& action :
       {test::replies("bad token " + secret, "403 " + secret), test::replies("<p>" + secret),
        test::replies("state: " + secret), test::replies("move: " + secret),
        test::replies("end: " + secret), test::redirects("301", "ftp://127.0.0.1/" + secret)}) {
    const auto ending = run_client(MockServer{action}.url());
    CHECK(ending.code == 2);
    CHECK(ending.out.empty());
    CHECK(ending.err == Containing{"************************"});
    CHECK(ending.err.find("IHRva2Vu") == std::string::npos);
  }
}

TEST_CASE("bad usage is refused before anything is sent") {
  const MockServer server{test::hangs_up};
  CHECK(run_client("https" + server.url().substr(4)).err == Containing{"https is not supported"});
  CHECK(run_client(server.url(), "\n").err == Containing{"there is no token"});
  CHECK(test::run({"codeabbey-connect4", "--url", server.url(), "--token", "a\nmove: 1"}).err ==
        Containing{"line break"});
  CHECK(run_client(server.url(), "abcdef\nghijkl\n").err == Containing{"line break"});
  CHECK(test::run({"codeabbey-connect4"}).err == Containing{"--url is required"});
  CHECK(test::run({"codeabbey-connect4-referee", "--opponent", "x"}).err ==
        Containing{"random or search"});
  CHECK(server.requests().empty());
}

TEST_CASE("Ctrl-C ends a waiting client with code 3") {
  std::promise<void> asked;
  const MockServer server{[&](const test::Socket& socket) {
    asked.set_value();
    test::stalls(socket);
  }};
  cli::Process client(client_command(server.url()), {.capture_errors = true});
  client.write(secret + '\n');
  REQUIRE(asked.get_future().wait_for(std::chrono::minutes(1)) == std::future_status::ready);
  client.send_signal(SIGINT);
  CHECK(client.finish().code == 3);
}

TEST_CASE("the referee survives bad clients, serves several at once, and ends at Ctrl-C") {
  RunningReferee referee;
  std::vector<test::Socket> stalled;
  for (int count = 0; count < 50; ++count)
    stalled.emplace_back(referee.connect()).send("POST / HT");
  referee.connect().send(post("token: gone"));
  CHECK(referee.answer("nonsense\r\n\r\n").starts_with("HTTP/1.1 400 "));
  CHECK(referee.answer("GET / HTTP/1.1\r\n\r\n").starts_with("HTTP/1.1 405 "));
  CHECK(referee.answer(post(std::string(100'000, 'x'))).starts_with("HTTP/1.1 413 "));
  CHECK(referee.answer(post(std::string("\xFF\xFE\0", 3))).starts_with("HTTP/1.1 400 "));

  const test::Socket kept = referee.connect();
  kept.send(post("token: kept") + post("token: kept\nmove: 4"));
  CHECK(kept.receive() == Containing{"\r\n\r\nstate: "});
  CHECK(kept.receive() == Containing{"\r\n\r\nmove: "});

  cli::Process first(client_command(referee.url));
  first.write("first\n");
  CHECK(run_client(referee.url, "second").code == 0);
  CHECK(first.finish().code == 0);

  const std::string port = std::to_string(codeabbey::parse_url(referee.url).port);
  CHECK(test::run({"codeabbey-connect4-referee", "--port", port}).err ==
        Containing{"cannot listen on port " + port + ": Address already in use"});
  referee.process.send_signal(SIGINT);
  CHECK(referee.process.finish().code == 0);
}
