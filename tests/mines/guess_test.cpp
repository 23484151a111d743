// The parts of the guesser, each against an exact answer.
#include <doctest/doctest.h>

#include <array>
#include <cmath>
#include <set>
#include <vector>

#include "positions.hpp"

using namespace gridwit::mines;
using detail::CellId;
using positions::Random;

namespace {

/// A position that needs a guess, the fast player's move there, and how its game ended.
struct Dilemma {
  View view;
  Move move;
  bool is_first = false;
  bool won = false;
};

std::vector<Dilemma> dilemmas_of(const Deal& series, std::uint64_t games) {
  const Rules rules{.first_cell = FirstCell::safe};
  const View blank(series.size, series.mines);
  Player player(blank, {rules, Effort::fast});
  std::vector<Dilemma> found;
  for (std::uint64_t index = 0; index < games; ++index) {
    Game game(deal_of_game(series, index), rules);
    player.restart(blank);
    const std::size_t first = found.size();
    while (game.status() == Status::playing) {
      const Move move = player.choose();
      if (move.risk > 0) {
        found.push_back({game.view(), move, found.size() == first});
      }
      player.saw(move.cell, game.open(move.cell));
    }
    for (std::size_t at = first; at < found.size(); ++at) {
      found[at].won = game.status() == Status::won;
    }
  }
  return found;
}

/// The solver's state on a view that needs a guess.
struct Stuck {
  detail::Budget budget;
  detail::Meter meter{budget};
  detail::Board board;
  detail::Expectimax search;

  explicit Stuck(const View& view, const detail::SearchSettings& settings = {},
                 const detail::Network& network = detail::trained_network())
      : board(view), search(network, settings) {
    REQUIRE(deduce(board, search.counter(), meter) == detail::Situation::must_guess);
  }

  detail::Guess best(int lives = 0) { return search.rank(board, lives, meter)[0]; }
};

constexpr detail::SearchSettings no_endgame{.endgame_fields = 0, .inner_endgame_fields = 0};

/// How far a search's values are, on average, from the exact ones of endgames.
double mean_error(const std::vector<Dilemma>& dilemmas, const detail::SearchSettings& settings) {
  double sum = 0;
  int count = 0;
  for (const Dilemma& dilemma : dilemmas) {
    if (dilemma.move.win_chance) {
      sum += std::abs(Stuck(dilemma.view, settings).best().value - *dilemma.move.win_chance);
      ++count;
    }
  }
  REQUIRE(count > 50);
  return sum / count;
}

/// Whether no cell outside `pair` that is open, or could be opened, touches just one of them.
bool nothing_can_tell_apart(const View& view, Cell one, Cell other) {
  const auto touches = [](Cell a, Cell b) {
    return std::abs(a.row - b.row) <= 1 && std::abs(a.column - b.column) <= 1;
  };
  for (const Cell cell : Cells(view.size())) {
    if (touches(cell, one) != touches(cell, other) && view[cell] != Tile::flag) {
      return false;
    }
  }
  return true;
}

}  // namespace

TEST_CASE("the network's values are near the exact ones of endgames, and a search's are nearer") {
  const std::vector<Dilemma> dilemmas = dilemmas_of({{12, 12}, 30, 1}, 300);
  detail::SearchSettings deep = no_endgame;
  deep.rounds = {{{8, 0, 0.003}}};
  const double shallow_error = mean_error(dilemmas, no_endgame);
  const double deep_error = mean_error(dilemmas, deep);
  CHECK(shallow_error < 0.025);
  CHECK(deep_error < 0.5 * shallow_error);
}

TEST_CASE("at a game's first guess the network foretells how often it is won") {
  for (const Deal& series : {Deal{{9, 9}, 10, 2}, Deal{{16, 16}, 40, 2}, Deal{{30, 16}, 99, 2}}) {
    double foretold = 0;
    double won = 0;
    double games = 0;
    for (const Dilemma& dilemma : dilemmas_of(series, 250)) {
      if (dilemma.is_first) {
        foretold += Stuck(dilemma.view).best().value;
        won += dilemma.won ? 1 : 0;
        ++games;
      }
    }
    INFO(series.mines, " mines");
    // Three standard errors.
    CHECK(std::abs(foretold - won) < 3 * std::sqrt(foretold * (1 - foretold / games)));
  }
}

TEST_CASE("the player guesses as the trained network says, and not as an empty one would") {
  const detail::Network empty{};
  int differences = 0;
  for (const Dilemma& dilemma : dilemmas_of({{30, 16}, 99, 3}, 10)) {
    Stuck trained(dilemma.view);
    const CellId cell = trained.best().cell;
    CHECK(choose(dilemma.view, {.effort = Effort::fast}).cell == trained.board.cell_of(cell));
    differences += Stuck(dilemma.view, {}, empty).best().cell != cell ? 1 : 0;
  }
  CHECK(differences >= 5);
}

TEST_CASE("the best effort's search changes some guesses") {
  int differences = 0;
  for (const Dilemma& dilemma : dilemmas_of({{30, 16}, 99, 3}, 10)) {
    const Move move = choose(dilemma.view, {.effort = Effort::best});
    differences += !move.win_chance && move.cell != dilemma.move.cell ? 1 : 0;
  }
  CHECK(differences >= 3);
}

TEST_CASE("the replies to a guess have the chances that brute force gives") {
  Random random(21);
  for (int trial = 0; trial < 100; ++trial) {
    const View view = positions::small_dilemma(random);
    const std::vector<Field> fields = reference::fields_that_fit(view);
    Stuck stuck(view, no_endgame);
    const detail::Guess guess = stuck.best();
    const Cell cell = stuck.board.cell_of(guess.cell);
    double total = guess.risk;
    INFO(write_view(view));
    for (const detail::Reply& reply : guess.replies) {
      const auto count = std::ranges::count_if(
          fields, [&](const Field& field) { return field.tile(cell) == reply.tile; });
      CHECK(reply.chance * static_cast<double>(fields.size()) ==
            doctest::Approx(static_cast<double>(count)));
      CHECK(reply.is_terminal == (count == 1));
      total += reply.chance;
    }
    CHECK(total == doctest::Approx(1));
  }
}

TEST_CASE("spare lives are worth what the Poisson distribution says") {
  const double none = std::exp(-2.0);
  CHECK(detail::with_lives(none, -1) == 0);
  CHECK(detail::with_lives(none, 0) == none);
  CHECK(detail::with_lives(none, 2) == doctest::Approx(none * (1 + 2 + 2)));
  const View view =
      read_view("9x6x12\n1HHHHHHHH\nHHHHHHHHH\nHHHHHHHHH\nHHHHHHHHH\nHHHHHHHHH\nHHHHHHHHH");
  const double flawless = Stuck(view).best(0).value;
  CHECK(Stuck(view).best(1).value > flawless + 0.2);
  CHECK(Stuck(view).best(8).value == doctest::Approx(1).epsilon(1e-4));
}

TEST_CASE("a guess that is called forced loses nothing") {
  Random random(12);
  std::array<int, 3> by_size{};  // nothing forced, a game of its own, and a pair
  for (int trial = 0; trial < 1000; ++trial) {
    const View view = positions::small_dilemma(random);
    Stuck stuck(view);
    detail::FiftyFifties fifty_fifties;
    fifty_fifties.find(stuck.board);
    reference::PerfectPlay perfect(reference::fields_that_fit(view));
    const auto forced = detail::ForcedGuesses().find(stuck.board, stuck.search.counter().frontier(),
                                                     fifty_fifties, stuck.meter);
    for (const CellId cell : forced) {
      INFO(write_view(view));
      CHECK(perfect.wins_after(stuck.board.cell_of(cell), 0) == perfect.wins(0));
    }
    ++by_size[static_cast<std::size_t>(forced.size())];
  }
  CHECK(by_size[1] >= 10);
  CHECK(by_size[2] >= 10);
}

TEST_CASE("a pair that is a 50/50 or else safe is forced, though it may well be safe") {
  Stuck stuck(read_view("8x3x7\nHHXHHHHH\n14XHHHHH\nHHXHHHHH"));
  detail::FiftyFifties fifty_fifties;
  fifty_fifties.find(stuck.board);
  const auto forced = detail::ForcedGuesses().find(stuck.board, stuck.search.counter().frontier(),
                                                   fifty_fifties, stuck.meter);
  REQUIRE(forced.size() == 2);
  CHECK(stuck.board.cell_of(*forced.begin()) == Cell{0, 0});
}

TEST_CASE("the rule of thumb prefers a safer next guess, a safe cell, and fewer 50/50s") {
  const auto value = [](bool stuck, float loss, float pairs) {
    detail::Features features{};
    features.stuck = stuck ? 1 : 0;
    (stuck ? features.guess_now : features.guess_later).best_loss = loss;
    features.no_progress = 0.5F;
    features.frontier_pairs = pairs;
    return detail::heuristic_value(features);
  };
  CHECK(value(true, 0.5F, 0) > value(true, 1, 0));
  CHECK(value(false, 1, 0) > value(true, 1, 0));
  CHECK(value(true, 1, 0) > value(true, 1, 1));
}

TEST_CASE("the unavoidable pairs are those that no cell could tell apart") {
  Random random(22);
  std::size_t pairs = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    const View view = positions::small_position(random, 35);
    std::set<std::pair<Cell, Cell>> expected;
    for (const Cell one : Cells(view.size())) {
      for (const Cell other : {Cell{one.row, one.column + 1}, Cell{one.row + 1, one.column}}) {
        if (view.size().contains(other) && view[one] == Tile::hidden &&
            view[other] == Tile::hidden && nothing_can_tell_apart(view, one, other)) {
          expected.emplace(one, other);
        }
      }
    }
    const detail::Board board(view);
    detail::FiftyFifties fifty_fifties;
    fifty_fifties.find(board);
    std::set<std::pair<Cell, Cell>> found;
    for (const detail::FiftyFifty& pair : fifty_fifties.pairs()) {
      if (pair.is_unavoidable()) {
        found.emplace(board.cell_of(pair.cells[0]), board.cell_of(pair.cells[1]));
      }
    }
    INFO(write_view(view));
    CHECK((found == expected));
    pairs += found.size();
  }
  CHECK(pairs > 100);
}

TEST_CASE("pockets are the cells that touch or share a clue") {
  const detail::Board board(read_view("7x3x12\nHXHXHXH\nHXHX7XX\nHHHXHXH"));
  detail::Pockets pockets;
  pockets.find(board);
  const auto size_at = [&](Cell cell) { return pockets.sizes()[pockets.of(board.id_of(cell))]; };
  CHECK(size_at({0, 0}) == 7);
  CHECK(size_at({0, 2}) == 7);
  CHECK(size_at({2, 4}) == 2);
  CHECK(size_at({0, 6}) == 1);
}

TEST_CASE("the first few cells in the move order nearly always hold the best guess") {
  int held = 0;
  int total = 0;
  for (const Dilemma& dilemma : dilemmas_of({{16, 16}, 50, 4}, 30)) {
    const double narrow = Stuck(dilemma.view, {.width = 4}).best().value;
    held += narrow > 0.995 * Stuck(dilemma.view, {.width = 40}).best().value ? 1 : 0;
    ++total;
  }
  CHECK(held > 0.85 * total);
}

TEST_CASE("the opening book finds a guess only after the very same replies") {
  detail::OpeningBook book;
  const auto after = [&book](std::initializer_list<int> numbers) -> detail::OpeningBook& {
    book.start_game();
    for (CellId cell = 20; const int number : numbers) {
      book.saw(cell++, clue(number));
    }
    return book;
  };
  after({1, 2}).store({.cell = {1, 2}});
  after({1, 3}).store({.cell = {1, 3}});
  REQUIRE(after({1, 2}).find() != nullptr);
  CHECK(after({1, 2}).find()->cell == Cell{1, 2});
  CHECK(after({1, 3}).find()->cell == Cell{1, 3});
  CHECK(after({1}).find() == nullptr);
  CHECK(after({2, 2}).find() == nullptr);
  CHECK(after({1, 2, 0}).find() == nullptr);
  after({1, 1, 1, 1, 1, 1, 1, 1, 1, 2}).store({});
  CHECK(after({1, 1, 1, 1, 1, 1, 1, 1, 1, 3}).find() == nullptr);
  book.clear();
  CHECK(after({1, 2}).find() == nullptr);
}
