// One program that uses every module, for trying a toolchain. It needs no test framework and no
// exceptions. It names each check that fails, and then exits with 1.
#include <gridwit/bitboard.hpp>
#include <gridwit/connect4.hpp>
#include <gridwit/connect4/weights/7x6.hpp>
#include <gridwit/core.hpp>
#include <gridwit/lcg.hpp>
#include <gridwit/mines.hpp>
#include <gridwit/mines/seeded.hpp>
#include <gridwit/search.hpp>
#include <iostream>
#include <string_view>

namespace {

using namespace gridwit;
using namespace std::string_view_literals;

int passed = 0;
int failed = 0;

void check(bool holds, std::string_view what) {
  ++(holds ? passed : failed);
  if (!holds) std::cout << "FAILED: " << what << '\n';
}

void tour_core() {
  check(Random(1).below(1'000'000) == 432'744, "seeded chance is the same everywhere");
  check(parse_real("0.25", "x") == 0.25 && !try_parse_real("inf", "x"), "reals");
  check(read_text("\xFF\xFE\x3D\xD8\x34\xDD\r\0\n\0"sv, 9) == "\xF0\x9F\x94\xB4\n", "UTF-16");
  check(!try_read_text("\xFF\xFE\x3D\xD8"sv, 9), "half a character is an error");
  check(!try_parse_size("7x"), "a bad size is an error");

  const Bitboard<15, 15> stones{{2, 14}, {3, 13}, {4, 12}, {5, 11}, {6, 10}};
  check(stones.has_line(5) && !stones.has_line(6), "a line on a bitboard");
}

// Whoever takes the last stone wins, so a multiple of four is lost.
struct Heap {
  int stones = 0;
  bool first_to_move = true;

  [[nodiscard]] search::MoveList<int, 3> moves() const {
    search::MoveList<int, 3> list;
    for (int count = 1; count <= 3 && count <= stones; ++count) list.push_back(count);
    return list;
  }
  void play(int count) { *this = {stones - count, !first_to_move}; }
  [[nodiscard]] bool mover() const { return first_to_move; }
  [[nodiscard]] static int score() { return -1; }
  [[nodiscard]] int key() const { return 2 * stones + (first_to_move ? 1 : 0); }
};

void tour_search() {
  const auto reply = search::AlphaBeta<Heap>({.table_mib = 1, .threads = 2}).search({30});
  check(reply.proven && reply.move == 2, "alpha-beta's proof");
  const auto sampled = search::MonteCarlo<Heap>({.threads = 2}).search({11}, {.work = 100'000});
  check(sampled.proven && sampled.move == 3, "Monte Carlo search's proof");
  check(search::perft(Heap{30}, 3) == 27, "perft");
}

void tour_connect4(Kernel kernel) {
  using namespace connect4;
  const auto position = from_moves<7, 6>("444444326335");
  for (const int threads : {1, 2}) {
    Solver<7, 6> solver({.table_mib = 4, .threads = threads, .kernel = kernel});
    check(solver.solve(position) == 2, "an exact score");
  }
  LearnedEngine<7, 6> engine({.table_mib = 2, .kernel = kernel, .depth = 6});
  const Reply reply = engine.search({});
  check(reply.column == Column{3} && reply.score == 19, "the learned engine's opening");
  check(!try_from_moves<7, 6>("48") && !try_from_state<7, 6>("1 1"), "bad notation is an error");
}

// The empty board takes far longer than the first report of progress.
void tour_cancelling() {
  StopSource source;
  connect4::Solver<7, 6> solver(
      {.table_mib = 1, .on_progress = [&](const Progress& /*now*/) { source.request_stop(); }});
  check(!solver.solve({}, {.stop = source.get_token()}).bounds.exact(), "cancelling");
}

void tour_mines() {
  const mines::View view = mines::read_view("4x3x3\n1HHH\nH2HH\nHHHH");
  const double risk = mines::probabilities(view)[{0, 1}];
  check(risk > 0.4999 && risk < 0.5001, "the chance of a mine");
  check(!mines::try_read_view("4x3x3\n1HH"), "a bad position is an error");
  const mines::Record record =
      mines::simulate({.deal = {{9, 9}, 10, 1}, .games = 50, .threads = 2});
  check(record.wins == 46, "the wins of seeded games");
}

void tour_seeds(Kernel kernel) {
  lcg::Problem problem(lcg::java);
  for (const int value : {30, 63, 48, 84, 70, 25, 5, 18, 19, 93}) {
    problem.saw(lcg::bounded(100), value);
  }
  const auto found = lcg::solve(problem, {.kernel = kernel}).solutions;
  check(found.size() == 1 && found[0].seed == 42, "Java's seed");
  check(!lcg::try_parse_generator("jav"), "a bad generator is an error");

  const auto fields = mines::seeded_fields(lcg::minstd, {30, 16}, 150, kernel);
  const mines::Field field = fields.field(123'456);
  mines::Game game(field, {.lives = 480, .zeros_spread = false});
  for (int index = 0; index < 480; index += 7) {
    game.open(field.size().cell_at(index));
  }
  const auto seeds = find_seeds(fields, game.view(), {.seeds = lcg::SeedRange{0, 200'000}});
  check(seeds.solutions.size() == 1 && seeds.solutions[0].seed == 123'456, "a field's seed");
}

}  // namespace

// With an argument it makes an error instead, to show how that ends the program.
int main(int count, char** words) {
  if (count > 1) return parse_size(words[1]).width;

  tour_core();
  tour_cancelling();
  tour_search();
  tour_mines();
  for (const Kernel kernel : supported_kernels()) {
    std::cout << "kernel " << name_of(kernel) << '\n';
    tour_connect4(kernel);
    tour_seeds(kernel);
  }
  std::cout << passed << " checks hold, and " << failed << " do not\n";
  return failed == 0 ? 0 : 1;
}
