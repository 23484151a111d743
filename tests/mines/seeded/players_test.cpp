#include <algorithm>
#include <gridwit/mines/simulate.hpp>
#include <map>
#include <vector>

#include "samples.hpp"

using namespace seeded_test;

namespace {

constexpr Rules six_lives{.lives = 6};

static_assert(PlayerLike<SeedPlayer> && PlayerLike<HybridPlayer> && PlayerLike<JoinedPlayer>);

/// Lists another player's moves, and checks that each is to a hidden cell.
template <PlayerLike P>
struct Recorder {
  P* player;
  View view;
  std::vector<Cell> moves{};

  Move choose() {
    const Move move = player->choose();
    REQUIRE(view[move.cell] == Tile::hidden);
    moves.push_back(move.cell);
    return move;
  }
  void saw(Cell cell, Tile tile) {
    view[cell] = tile;
    player->saw(cell, tile);
  }
};

template <PlayerLike P>
std::vector<Cell> moves_of(P& player, Game& game) {
  Recorder<P> recorder{&player, game.view()};
  play(game, recorder);
  return recorder.moves;
}

/// Holds the player to the naive policy in every game that `fields` can give.
void check_policy(SeedPlayer player, const naive::Fields& fields, int lives) {
  if (lives < 0 || naive::moves_among(fields).empty()) {
    return;
  }
  const Cell cell = player.choose().cell;
  REQUIRE(cell == naive::best_move(fields, lives));
  for (const auto& [tile, group] : naive::split_by_tile(fields, cell)) {
    SeedPlayer copy = player;
    copy.saw(cell, tile);
    check_policy(copy, group, lives - static_cast<int>(tile == Tile::mine));
  }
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

TEST_CASE("the seed player makes the moves of a naive rollout, however few its lives") {
  Random random(11);
  for (int round = 0; round < 12; ++round) {
    const Size size{3 + random.below(2), 3 + random.below(2)};
    const SeededFields fields = seeded_fields(lcg::minstd, size, size.area() * 2 / 3);
    std::vector<lcg::Seed> seeds(50);
    std::vector<Field> laid;
    laid.reserve(seeds.size());
    naive::Fields all;
    for (lcg::Seed& seed : seeds) {
      seed = random();
      all.push_back(&laid.emplace_back(fields.field(seed)));
    }
    const int lives = round % 4;
    INFO("round ", round);
    check_policy(SeedPlayer(View(size), Candidates(fields, seeds), lives), all, lives);
  }
}

TEST_CASE("the seed player takes over a game that has begun") {
  const SeededFields fields = seeded_fields(lcg::minstd, contest_size, 137);
  Random random(3);
  const View view = naive::random_view(fields.field(5253), {.open = 12}, random);
  SeedPlayer player(view, Candidates(fields, lcg::SeedRange{5000, 5500}), 0);
  CHECK(player.candidates().seeds() == std::vector<lcg::Seed>{5253});
  CHECK(player.choose().risk == 0);
}

TEST_CASE("the seed player's moves are the same with every kernel") {
  for (const Size size : {contest_size, Size{37, 19}}) {
    std::vector<std::vector<Cell>> games;
    for (const Kernel kernel : supported_kernels()) {
      const SeededFields fields = seeded_fields(lcg::minstd, size, 180, kernel);
      SeedPlayer player(View(size), Candidates(fields, lcg::SeedRange{1, 2000}), 6);
      Game game(fields.field(1234), six_lives);
      games.push_back(moves_of(player, game));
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
  moves_of(player, game);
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
    moves_of(player, game);
    CHECK(game.status() == Status::won);
    CHECK(player.candidates() == nullptr);
    CHECK(player.lives() == 6 - game.mines_hit());
  }
}

TEST_CASE("the hybrid player comes back to probabilities knowing all that it saw meanwhile") {
  const PlayerOptions options{.rules = {.lives = 60}, .effort = Effort::fast};
  Game game(random_field({contest_size, 60, 1}), options.rules);
  HybridPlayer player(game.view(), options);
  const Cell first_choice = player.choose().cell;
  player.trust(Candidates(seeded_fields(lcg::minstd, contest_size, 60), lcg::SeedRange{1, 500}));
  player.saw(first_choice, game.open(first_choice));
  REQUIRE(player.candidates() != nullptr);
  while (player.candidates() != nullptr) {
    REQUIRE(play(game, player, {.work = 1}) == Status::playing);
  }
  CHECK(player.choose().cell != first_choice);
  moves_of(player, game);
  CHECK(game.status() == Status::won);
}

TEST_CASE("the hybrid player holds the frontier player to its limits") {
  Random random(12);
  const Field field = random_field({contest_size, 150, 1});
  View view = naive::random_view(field, {.open = 1}, random);
  REQUIRE(choose(view).risk > 0);
  CHECK(HybridPlayer(view, {.effort = Effort::fast}).choose().exact);
  CHECK(!HybridPlayer(view, {.effort = Effort::fast}).choose({.work = 0}).exact);
}

TEST_CASE("the joined player accepts a slower search when it is short of lives") {
  const SeededFields fields = seeded_fields(lcg::minstd, {9, 9}, 30);
  const lcg::SeedRange seeds{1, 300};
  const Seconds needed = search_time(fields, View({9, 9}), seeds);
  const auto searches_at_once = [&](int lives, Seconds max_search_time) {
    JoinedPlayer player(fields, {{{.lives = lives}, Effort::fast}, seeds, max_search_time});
    (void)player.choose();
    return player.candidates() != nullptr;
  };
  CHECK(searches_at_once(2, needed));
  CHECK(!searches_at_once(2, needed * 0.9));
  CHECK(searches_at_once(3, needed * 26));
  CHECK(!searches_at_once(3, needed * 24));
}

TEST_CASE("the joined player searches again when too many seeds fit") {
  const SeededFields fields = seeded_fields(lcg::minstd, {9, 9}, 30);
  Game game(fields.field(123'456), {.lives = 30});
  JoinedPlayer player(fields, {.player = {game.rules(), Effort::fast}, .seeds = {1, 130'000}});
  play(game, player, {.work = 1});
  CHECK(player.candidates() == nullptr);
  CHECK(play(game, player) == Status::won);
  REQUIRE(player.candidates() != nullptr);
  CHECK(std::ranges::count(player.candidates()->seeds(), 123'456) == 1);
}

TEST_CASE(
    "every player can be simulated, and those that know the seeds win where the other fails") {
  const SeededFields fields = seeded_fields(lcg::minstd, {12, 12}, 55);
  const lcg::SeedRange seeds{1, 100};
  const Candidates candidates(fields, seeds);
  const auto wins_of = [&](const auto& make_player) {
    return simulate(
               {.rules = {.lives = 3, .zeros_spread = true}, .effort = Effort::fast, .games = 10},
               make_player, [&](const Deal& deal) { return fields.field(1 + deal.seed % 100); })
        .wins;
  };
  CHECK(wins_of([](const View& blank, const PlayerOptions& options) {
          return Player(blank, options);
        }) < 5);
  CHECK(wins_of([&](const View& blank, const PlayerOptions& options) {
          return SeedPlayer(blank, candidates, options.rules.lives);
        }) == 10);
  CHECK(wins_of([&](const View& blank, const PlayerOptions& options) {
          HybridPlayer player(blank, options);
          player.trust(candidates);
          return player;
        }) == 10);
  CHECK(wins_of([&](const View& /*blank*/, const PlayerOptions& options) {
          return JoinedPlayer(fields, {options, seeds});
        }) == 10);
}

TEST_CASE("the joined player finds a seed anywhere in the period") {
  const SeededFields fields = seeded_fields(medium_period, contest_size, 180);
  Random random(9);
  for (int round = 0; round < 8; ++round) {
    const lcg::Seed seed = 1 + random.below(medium_period.modulus().max());
    Game game(fields.field(seed), six_lives);
    JoinedPlayer player(fields, {.player = {.rules = six_lives, .effort = Effort::fast},
                                 .max_search_time = Seconds(0.05)});
    moves_of(player, game);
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
  const std::vector<Cell> moves = moves_of(frontier, alone);

  Game game(field, six_lives);
  JoinedPlayer player(seeded_fields(lcg::mmix, contest_size, 70), {.player = options});
  CHECK(moves_of(player, game) == moves);

  game = Game(field, six_lives);
  JoinedPlayer misled(seeded_fields(lcg::minstd, contest_size, 70),
                      {.player = options, .seeds = {1, 100}});
  play(game, misled);
  CHECK(game.status() == Status::won);
}
