// What a compiler says of a type that falls short of `search::Game`.
#include <doctest/doctest.h>

#include <array>
#include <gridwit/core/text.hpp>

#include "project/tools.hpp"

namespace {

struct Shortfall {
  std::string_view sound;
  std::string_view faulty;
  std::string_view named;
};

constexpr std::string_view sound_game = R"(
  MoveList<int, 9> moves() const;
  void play(int);
  int mover() const;
  int score() const;
  unsigned key() const;
)";

constexpr std::array<Shortfall, 13> shortfalls{{
    {"moves() const", "moves()", "has_const_moves"},
    {"MoveList<int, 9>", "std::array<int, 9>", "has_a_move_list_or_max_moves"},
    {"MoveList<int, 9>", "struct M {}; MoveList<M, 9>",
     "has_comparable_and_trivially_copyable_moves"},
    {"void play(int);", "", "has_play"},
    {"void play(int);", "int play(int) const;", "has_play_that_changes_the_game"},
    {"int mover() const;", "", "has_const_mover"},
    {"int score() const;", "", "has_const_integer_score"},
    {"int score", "double score", "has_const_integer_score"},
    {"int score", "unsigned score", "has_const_integer_score"},
    {"unsigned key() const;", "", "has_const_key_of_64_bits_or_an_array"},
    {"unsigned key", "std::string key", "has_const_key_of_64_bits_or_an_array"},
    {"unsigned key", "unsigned __int128 key", "has_const_key_of_64_bits_or_an_array"},
    {"void play", "const int fixed = 0; void play", "copyable"},
}};

}  // namespace

// One unit holds them all, so the headers are parsed once. Each type's name marks its errors.
TEST_CASE("a type that falls short of a game gets a compile error that names what is missing") {
  std::string unit = "#include <gridwit/search/perft.hpp>\nusing namespace gridwit::search;\n";
  const auto add = [&](const std::string& name, const std::string& members) {
    unit += "struct " + name + " {" + members + "};\nauto of_" + name + " = perft(" + name +
            "{}, 1);\n";
  };
  add("Sound", std::string(sound_game));
  for (std::size_t i = 0; i < shortfalls.size(); ++i) {
    const auto& [sound, faulty, named] = shortfalls.at(i);
    add("Faulty" + std::to_string(i) + "_",
        std::string(sound_game).replace(sound_game.find(sound), sound.size(), faulty));
  }
  const test::ScratchFolder folder;
  test::create_file(folder / "unit.cpp", unit);
  const std::string errors = test::run_tool({COMPILER, "-std=gnu++20", "-fsyntax-only", "-I",
                                             SOURCE_DIR "/include", folder / "unit.cpp"})
                                 .err;
  CHECK(errors.find("of_Sound") == std::string::npos);
  for (std::size_t i = 0; i < shortfalls.size(); ++i) {
    // The compiler quotes the line of each call, and then explains it.
    const std::size_t start = errors.find("of_Faulty" + std::to_string(i) + "_");
    REQUIRE(start != std::string::npos);
    const std::size_t end = errors.find("of_Faulty" + std::to_string(i + 1) + "_");
    const std::string own = errors.substr(start, end - start);
    // It also quotes source, in which every rule is named, so the name must come with the type.
    bool named = false;
    for (const std::string_view line : gridwit::words(own, "\n")) {
      named |= line.find(shortfalls.at(i).named) != std::string::npos &&
               line.find("Faulty" + std::to_string(i) + "_") != std::string::npos;
    }
    CHECK_MESSAGE(named, shortfalls.at(i).named, " is not named in:\n", own);
  }
}
