#include "codeabbey-connect4/protocol.hpp"

#include <algorithm>
#include <gridwit/core/text.hpp>

#include "codeabbey-connect4/markup.hpp"

namespace codeabbey {
namespace {

using gridwit::InputError;

/// The value of the line `key: value`, if `text` has one.
std::optional<std::string> value_of(std::string_view text, const std::string& key) {
  std::optional<std::string> found;
  for (const std::string_view line : gridwit::words(text, "\n")) {
    const std::size_t colon = line.find(':');
    if (colon == std::string_view::npos) continue;
    if (gridwit::lower_case(gridwit::trim(line.substr(0, colon))) != key) continue;
    const std::string_view value = gridwit::trim(line.substr(colon + 1));
    if (found && found != value && key != "message") {
      throw InputError("there are two different '" + key + "' lines");
    }
    if (!found) found = value;
  }
  return found;
}

std::optional<Column> move_in(std::string_view text) {
  const auto value = value_of(text, "move");
  if (!value) return std::nullopt;
  const Column column{value->size() == 1 ? value->front() - '0' : -1};
  if (!Position{}.can_play(column)) throw InputError("the move is not a column from 0 to 8");
  return column;
}

std::string line_for(const std::string& key, const std::optional<std::string>& value) {
  return value ? key + ": " + *value + '\n' : "";
}

std::string line_for(std::optional<Column> move) {
  return move ? line_for("move", std::to_string(move->index)) : "";
}

/// Where a whole web page starts in `text`, or `npos`.
std::size_t start_of_page(std::string_view text) {
  const std::string lower = gridwit::lower_case(text);
  return std::min(lower.find("<!doctype"), lower.find("<html"));
}

Reply fields_of(std::string_view text) {
  Reply reply{.state = value_of(text, "state"),
              .end = value_of(text, "end"),
              .message = value_of(text, "message")};
  try {
    reply.move = move_in(text);
  } catch (const InputError&) {
    if (!reply.end) throw;  // Else it is `move: -1` or the like, for a move that was never made.
  }
  return reply;
}

}  // namespace

std::string to_text(const Request& request) {
  return line_for("token", request.token.secret()) + line_for(request.move);
}

std::string to_text(const Reply& reply) {
  return line_for(reply.move) + line_for("state", reply.state) + line_for("end", reply.end) +
         line_for("message", reply.message);
}

Request read_request(std::string_view text) {
  const std::string clean = gridwit::read_text(text, max_message_bytes);
  const auto token = value_of(clean, "token");
  if (!token) throw InputError("there is no 'token' line");
  return {Token(*token), move_in(clean)};
}

Reply read_reply(const Response& response) {
  std::string text;
  Reply reply;
  try {
    text = gridwit::read_text(response.body, max_message_bytes);
    reply = fields_of(without_markup(text.substr(0, start_of_page(text))));
  } catch (const InputError& error) {
    throw ServerError(std::string("bad reply: ") + error.what(), response.body);
  }

  // The status that comes with a lost game is not known, so an `end` counts under any.
  const bool ok = response.succeeded();
  if (reply.end || (ok && reply.state)) return reply;

  const std::string status = ok ? "" : " (HTTP status " + std::to_string(response.status) + ")";
  if (start_of_page(text) != std::string::npos || gridwit::trim(text).starts_with('<')) {
    throw ServerError("the server sent a web page, not a reply; check the URL" + status, text);
  }
  if (gridwit::trim(text).empty()) throw ServerError("the server's reply is empty" + status);
  if (ok && reply.move) throw ServerError("bad reply: a move but no state", text);
  throw ServerError("the server refused the request" + status, text);
}

}  // namespace codeabbey
