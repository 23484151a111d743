// What the fuzz targets share. A target reads its bytes as a parser's input, and checks what was
// read. It may refuse them with a `std::invalid_argument`; anything else is a fault.
#pragma once

#include <cstdlib>
#include <iostream>
#include <string_view>

namespace fuzz {

inline void require(bool holds, std::string_view what) {
  if (holds) return;
  std::cerr << "It does not hold that " << what << ".\n";
  std::abort();
}

/// Whether `text` can go to a terminal or into a request line without steering it.
inline bool is_plain(std::string_view text) {
  for (const char letter : text) {
    if (letter < ' ' || letter > '~') return false;
  }
  return true;
}

/// Removes the first line of `text`, and returns it.
inline std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

void move_string(std::string_view bytes);
void state_line(std::string_view bytes);
void positions(std::string_view bytes);
void picture(std::string_view bytes);
void book_file(std::string_view bytes);
void codeabbey_messages(std::string_view bytes);
void compressed_reply(std::string_view bytes);
void codingame_turns(std::string_view bytes);
void othello_turns(std::string_view bytes);
void ultimate_turns(std::string_view bytes);
void judge_lines(std::string_view bytes);
void mine_file(std::string_view bytes);
void mbf_file(std::string_view bytes);
void values(std::string_view bytes);
void options(std::string_view bytes);

}  // namespace fuzz
