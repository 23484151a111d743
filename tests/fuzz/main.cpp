// libFuzzer's entry points. `--target=NAME` picks the parser.
#include <cstdint>
#include <map>
#include <span>
#include <stdexcept>

#include "fuzz/fuzz.hpp"

namespace {

using Target = void (*)(std::string_view);
Target target = nullptr;

}  // namespace

// NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer's signature
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  const std::map<std::string_view, Target> targets{{"move_string", fuzz::move_string},
                                                   {"state_line", fuzz::state_line},
                                                   {"positions", fuzz::positions},
                                                   {"picture", fuzz::picture},
                                                   {"book_file", fuzz::book_file},
                                                   {"codeabbey_messages", fuzz::codeabbey_messages},
                                                   {"compressed_reply", fuzz::compressed_reply},
                                                   {"codingame_turns", fuzz::codingame_turns},
                                                   {"othello_turns", fuzz::othello_turns},
                                                   {"ultimate_turns", fuzz::ultimate_turns},
                                                   {"judge_lines", fuzz::judge_lines},
                                                   {"mine_file", fuzz::mine_file},
                                                   {"mbf_file", fuzz::mbf_file},
                                                   {"values", fuzz::values},
                                                   {"options", fuzz::options}};
  constexpr std::string_view flag = "--target=";
  for (const std::string_view word : std::span(*argv, static_cast<std::size_t>(*argc))) {
    if (word.starts_with(flag)) target = targets.at(word.substr(flag.size()));
  }
  fuzz::require(target != nullptr, "--target=NAME was given");
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    target({reinterpret_cast<const char*>(data), size});
  } catch (const std::invalid_argument& error) {
    fuzz::require(fuzz::is_plain(error.what()), "an error's message is plain text");
  }
  return 0;
}
