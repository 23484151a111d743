// connect4: solves, analyses, reviews, counts and plays connect four on a board of any size.
#include <vector>

#include "common/program.hpp"
#include "connect4/book.hpp"
#include "connect4/commands.hpp"

namespace {

std::vector<cli::Command> commands() {
  const cli::Option weak{"--weak", "", "Only the sign: win, draw or loss"};
  const cli::Option give_up{"--time", "T",
                            "Give up on a position after T seconds: print what is\n"
                            "proved as LOWER..UPPER, and exit with code 3"};
  const cli::Option think{"--time", "T", "Seconds to think (1)"};
  const cli::Option depth{"--depth", "N", "Look no more than N plies ahead"};
  const cli::Option level{"--level", "L", "From 1, a beginner, to 10, full strength (10)"};

  const cli::Command solve{
      .name = "solve",
      .operands = "[POSITION...]",
      .summary =
          "Print POSITION SCORE NODES MICROSECONDS.\n"
          "The score is for the side to move: 0 is a draw, and a faster win scores higher.",
      .options = {weak,
                  {"--fresh", "", "Clear the table before each position, outside the timing"},
                  {"--line", "", "Add the best play to the end, as a move string"},
                  give_up},
      .example = "connect4 solve 4453 44444",
      .run = four::solve_command};
  const cli::Command analyse{.name = "analyse",
                             .operands = "[POSITION...]",
                             .summary = "Print POSITION and each column's score; x for a full one.",
                             .options = {weak, give_up},
                             .example = "connect4 analyse 44444433",
                             .run = four::analyse_command};
  const cli::Command review{
      .name = "review",
      .operands = "[MOVES]",
      .summary =
          "Print PLY COLUMN SCORE BEST VERDICT for each move of a game.\n"
          "The scores are for the player who moved. The verdict is best, inaccuracy (the same\n"
          "outcome, but a worse score) or blunder (a worse outcome).",
      .options = {{"--time", "T",
                   "Give up on the game after T seconds: print what is\n"
                   "proved as LOWER..UPPER, and exit with code 3"}},
      .example = "connect4 review 4453356622",
      .run = four::review_command};
  const cli::Command move{
      .name = "move",
      .operands = "[POSITION...]",
      .summary = "Print COLUMN SCORE DEPTH, and 'proven' or 'estimate'.",
      .options = {think, depth, level, {"--seed", "S", "Varies the moves of levels 1 to 9 (0)"}},
      .example = "connect4 move --size 9x8 --time 4 '0 2 0 0 0 0 0 0 1'",
      .run = four::move_command};
  const cli::Command count{
      .name = "count",
      .summary = "Print PLY POSITIONS: the distinct positions at each ply.",
      .options = {{"--plies", "N", "The last ply to count"},
                  {"--memory", "MIB", "Stop before the positions take more than this (2048)"},
                  {"--time", "T", "Stop after T seconds, with exit code 3"}},
      .example = "connect4 count --plies 10",
      .run = four::count_command};
  const cli::Command play{.name = "play",
                          .operands = "[POSITION]",
                          .summary = "Play against the engine, with hints and undo.",
                          .options = {{"--second", "", "Let the engine move first"},
                                      think,
                                      depth,
                                      level,
                                      {"--seed", "S", "Fixes the moves of levels 1 to 9 (random)"}},
                          .example = "connect4 play --size 9x8 --second",
                          .run = four::play_command};
  const cli::Command book{
      .name = "book",
      .operands = "OUT [FILE...]",
      .summary = "Build an opening book, and print positions=N plies=N. Run again, it resumes.",
      .options = {{"--plies", "N", "Solve every position with at most N discs"},
                  {"--deeper", "N", "Then N later ones, which look the dearest to search (0)"},
                  {"--part", "I/N", "Solve only part I of N"},
                  {"--merge", "", "Join the FILEs into OUT, and solve nothing"},
                  {"--archive", "MIB", "Memory for what the searches have in common (256)"},
                  {"--time", "T", "Stop after T seconds, with exit code 3"}},
      .example = "connect4 book 6x5.book --size 6x5 --plies 4",
      .run = four::book_command};
  return {solve, analyse, review, move, count, play, book};
}

}  // namespace

int main(int argc, char** argv) {
  return cli::run_program(
      argc, argv,
      {.name = "connect4",
       .summary =
           "Solves and plays connect four.\n\n"
           "Positions come as arguments or on stdin. A position is a move string (4453; a is\n"
           "the tenth column; - is the empty board), a CodeAbbey state line with 1 to move\n"
           "('0 21 0 0 0 2 1'), a picture in letters, digits or emoji, a link with ?pos=, columns\n"
           "as letters (ddec), a Kaggle observation, or a row of the UCI data set.",
       .options = {{"--size", "WxH", "From 4x4, with W * (H + 1) at most 128 (7x6)"},
                   {"--connect", "N", "Discs in a winning line, from 2 to 16 (4)"},
                   {"--format", "F",
                    "moves, state, letters, grid, kaggle or uci: needed only\n"
                    "where the text could be two things"},
                   {"--threads", "N", "Threads to search with (1)"},
                   {"--table", "MIB", "Memory for positions already searched (64)"},
                   {"--book", "FILE", "An opening book (on 7x6, the shipped one)"},
                   {"--no-book", "", "Search without one"},
                   {"--first-column", "0|1", "What a move string calls the leftmost column (1)"}},
       .example = "connect4 solve 4453\nconnect4 play",
       .commands = commands()});
}
