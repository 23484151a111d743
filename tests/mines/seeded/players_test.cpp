#include <algorithm>
#include <gridwit/mines/game.hpp>
#include <map>
#include <vector>

#include "samples.hpp"

using namespace seeded_test;

namespace {

constexpr Rules six_lives{.lives = 6};

/// Checks each move on the way, and returns them all.
template <class AnyPlayer>
std::vector<Cell> play(AnyPlayer& player, Game& game) {
  std::vector<Cell> moves;
  bool all_hidden = true;
  while (game.status() == Status::playing && all_hidden) {
    const Cell cell = moves.emplace_back(player.choose().cell);
    all_hidden = game.view()[cell] == Tile::hidden;
    player.saw(cell, game.open(cell));
  }
  CHECK(all_hidden);
  return moves;
}

/// Plays `seeds` together for as long as they give the same replies, until each is told apart.
int games_lost(SeedPlayer player, const SeededFields& fields, const std::vector<lcg::Seed>& seeds,
               int lives) {
  REQUIRE(player.candidates().seeds() == seeds);
  if (lives < 0 || seeds.size() == 1) {
    return lives < 0 ? static_cast<int>(seeds.size()) : 0;
  }
  const Cell cell = player.choose().cell;
  std::map<Tile, std::vector<lcg::Seed>> by_reply;
  for (const lcg::Seed seed : seeds) {
    by_reply[fields.field(seed).tile(cell)].push_back(seed);
  }
  int lost = 0;
  for (const auto& [tile, group] : by_reply) {
    SeedPlayer copy = player;
    copy.saw(cell, tile);
    lost += games_lost(copy, fields, group, lives - static_cast<int>(tile == Tile::mine));
  }
  return lost;
}

constexpr lcg::Generator medium_period{.recurrence = {914334, 0, lcg::Modulus(4194301)},
                                       .seeding = lcg::Seeding::nonzero_state};

}  // namespace

TEST_CASE("the seed player loses no game with 200 mines, where the safest cell alone loses one") {
  const SeededFields fields = seeded_fields(lcg::minstd, contest_size, 200);
  const Candidates candidates(fields, contest_seeds);
  const SeedPlayer player(View(contest_size, 200), candidates, 6);
  CHECK(games_lost(player, fields, candidates.seeds(), 6) == 0);
}

TEST_CASE("the seed player's moves are the same with every kernel") {
  for (const Size size : {contest_size, Size{37, 19}}) {
    std::vector<std::vector<Cell>> games;
    for (const Kernel kernel : supported_kernels()) {
      const SeededFields fields = seeded_fields(lcg::minstd, size, 180, kernel);
      SeedPlayer player(View(size), Candidates(fields, lcg::SeedRange{1, 2000}), 6);
      Game game(fields.field(1234), six_lives);
      games.push_back(play(player, game));
      CHECK(game.status() == Status::won);
      CHECK(games.back() == games.front());
    }
  }
}

TEST_CASE("a move's risk is the share of the candidates with a mine there") {
  const Candidates candidates(seeded_fields(lcg::minstd, contest_size, 150), contest_seeds);
  const Move move = SeedPlayer(View(contest_size), candidates, 0).choose();
  CHECK(move.risk == candidates.mine_counts()[move.cell] / 9901.0);
}

TEST_CASE("seeds that lay the same field need not be told apart") {
  const SeededFields fields = seeded_fields<WindowsXpRule>(lcg::msvc, {9, 9}, 10);
  const std::vector<lcg::Seed> twins{7, 7 + (1U << 31U)};
  SeedPlayer player(View({9, 9}), Candidates(fields, twins), 0);
  Game game(fields.field(7));
  play(player, game);
  CHECK(game.status() == Status::won);
  CHECK(player.candidates().seeds() == twins);
  CHECK_THROWS_WITH((void)player.choose(), "every safe cell is open, but the game goes on");
}

TEST_CASE("the seed player says when no seed is left") {
  const Candidates candidates(seeded_fields(lcg::minstd, {9, 9}, 10), lcg::SeedRange{1, 50});
  SeedPlayer player(View({9, 9}), candidates, 0);
  CHECK_THROWS_AS(player.saw({9, 0}, clue(0)), InputError);
  player.saw({0, 0}, clue(4));
  CHECK_THROWS_WITH((void)player.choose(), "no seed explains the replies");
}

TEST_CASE("the hybrid player goes on by probabilities when the field is no seed's") {
  const Candidates candidates(seeded_fields(lcg::minstd, contest_size, 60), lcg::SeedRange{1, 500});
  for (std::uint64_t deal = 0; deal < 5; ++deal) {
    Game game(random_field({contest_size, 60, deal}), six_lives);
    HybridPlayer player(game.view(), {.rules = six_lives, .effort = Effort::fast});
    player.trust(candidates);
    REQUIRE(player.candidates() != nullptr);
    play(player, game);
    CHECK(game.status() == Status::won);
    CHECK(player.candidates() == nullptr);
    CHECK(player.lives() == 6 - game.mines_hit());
  }
}

TEST_CASE("the joined player finds a seed anywhere in the period") {
  const SeededFields fields = seeded_fields(medium_period, contest_size, 180);
  Random random(9);
  for (int round = 0; round < 8; ++round) {
    const lcg::Seed seed = 1 + random.below(medium_period.modulus().max());
    Game game(fields.field(seed), six_lives);
    JoinedPlayer player(fields, {.player = {.rules = six_lives, .effort = Effort::fast},
                                 .max_search_time = Seconds(0.05)});
    play(player, game);
    CHECK(game.status() == Status::won);
    REQUIRE(player.candidates() != nullptr);
    CHECK(std::ranges::count(player.candidates()->seeds(), seed) == 1);
  }
}

TEST_CASE("the joined player is the frontier player where a search is out of reach or fails") {
  const PlayerOptions options{.rules = six_lives, .effort = Effort::fast};
  const Field field = random_field({contest_size, 70, 1});
  Game alone(field, six_lives);
  Player frontier(alone.view(), options);
  const std::vector<Cell> moves = play(frontier, alone);

  Game game(field, six_lives);
  JoinedPlayer player(seeded_fields(lcg::mmix, contest_size, 70), {.player = options});
  CHECK(play(player, game) == moves);

  game = Game(field, six_lives);
  JoinedPlayer misled(seeded_fields(lcg::minstd, contest_size, 70),
                      {.player = options, .seeds = {1, 100}});
  play(misled, game);
  CHECK(game.status() == Status::won);
}
