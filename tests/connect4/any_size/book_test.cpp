#include <doctest/doctest.h>

#include <fstream>
#include <gridwit/connect4/book_builder.hpp>
#include <gridwit/connect4/books/7x6.hpp>
#include <gridwit/connect4/notation.hpp>
#include <gridwit/connect4/review.hpp>
#include <map>
#include <sstream>

#include "connect4/any_position.hpp"
#include "connect4/level.hpp"
#include "connect4/searches.hpp"
#include "reference/connect4.hpp"
#include "support/programs.hpp"

namespace book_test {

using namespace gridwit::connect4;
using four::AnyGeometry;
using four::AnyPosition;
using gridwit::InputError;
using gridwit::Random;
using test::Containing;

const AnyGeometry small({4, 4});
const AnyGeometry medium({5, 4});
const AnyGeometry standard({7, 6});

four::AnySolver solver_for(const AnyGeometry& geometry) { return {{.table_mib = 1}, geometry}; }

BuiltBook build(const std::string& path, const AnyGeometry& geometry, BookOptions options) {
  auto solver = solver_for(geometry);
  options.archive_mib = 1;
  return build_book(path, geometry, solver, options);
}

Book book_of(const AnyGeometry& geometry, const BookOptions& options) {
  const test::ScratchFolder folder;
  return build(folder / "book", geometry, options).book;
}

AnyPosition random_position(const AnyGeometry& geometry, int plies, Random& random) {
  AnyPosition position(geometry);
  while (position.ply() < plies) {
    const auto moves = position.legal_moves();
    position.play(moves[random.below(moves.size())]);
    position = position.is_over() ? AnyPosition(geometry) : position;
  }
  return position;
}

void write(const std::string& path, const std::string& text) {
  std::ofstream(path, std::ios::binary) << text;
}

std::string error_in(const std::string& text) {
  std::istringstream input(text);
  const auto book = try_read_book(input);
  return book ? "" : book.error().what();
}

TEST_CASE("packed entries read back, and are found where they are and nowhere else") {
  Random random(3);
  for (const unsigned key_bits : {9U, 14U, 40U, 64U}) {
    std::map<detail::BookKey, int> scores{{1, 0}, {UINT64_MAX >> (64 - key_bits), -1085}};
    while (scores.size() < 400) {
      scores[random() >> (64 - key_bits)] = static_cast<int>(random.below(43)) - 21;
    }
    std::vector<detail::BookEntry> entries;
    entries.reserve(scores.size());
    for (const auto& [key, score] : scores) entries.push_back({key, score});
    const auto blocks = detail::pack(entries);
    CHECK(detail::unpack(blocks) == entries);
    for (const auto& [key, score] : entries) {
      CHECK(detail::find_score(blocks, key) == score);
      CHECK(detail::find_score(blocks, key - 1).has_value() == scores.contains(key - 1));
    }
  }
}

TEST_CASE("a key gives back its position, and keeps the layout that files have") {
  CHECK(detail::oriented_key(after_moves(AnyPosition(small), "1322")) == 0b1010'0101'1100);
  Random random(4);
  for (const AnyGeometry& geometry :
       {small, standard, AnyGeometry({16, 7}), AnyGeometry({4, 30})}) {
    for (int ply = 0; ply <= 15; ++ply) {
      const AnyPosition position = random_position(geometry, ply, random);
      CHECK(detail::position_of(detail::oriented_key(position), geometry) == position);
      CHECK(detail::book_key(position) == detail::book_key(position.mirrored()));
    }
  }
}

TEST_CASE("a book has the naive solver's score for every position of its plies") {
  for (const auto& [line, plies] : {std::pair{4, 6}, {3, 16}, {2, 9}}) {
    const AnyGeometry geometry({4, 4}, line);
    const Book book = book_of(geometry, {.plies = plies});
    reference::Connect4::Memory memory;
    Random random(5);
    for (int game = 0; game < 100; ++game) {
      for (AnyPosition position(geometry); !position.is_over();) {
        const int score = reference::Connect4(position).score(memory);
        CHECK(book.find(position) ==
              (position.ply() <= plies ? std::optional(score) : std::nullopt));
        const auto moves = position.legal_moves();
        position.play(moves[random.below(moves.size())]);
      }
    }
    CHECK_FALSE(book.find(AnyPosition(medium)));
  }
}

TEST_CASE("a book changes no score, analysis or length of the best line") {
  auto alone = solver_for(medium);
  auto reading = solver_for(medium);
  reading.set_book(book_of(medium, {.plies = 5, .deeper = 700}));
  Random random(6);
  for (int round = 0; round < 150; ++round) {
    AnyPosition position = random_position(medium, round % 10, random);
    const Precision precision = round % 3 == 0 ? Precision::weak : Precision::strong;
    const Analysis analysis = reading.analyse(position, {}, precision);
    CHECK(analysis.columns == alone.analyse(position, {}, precision).columns);
    CHECK((analysis.nodes == 0 || position.ply() >= 5));
    const int score = alone.solve(position);
    CHECK(reading.solve(position, {}, Bounds{0, 1}).bounds.lower == std::clamp(score, 0, 1));
    const BestLine line = reading.best_line(position);
    CHECK(std::ssize(line.moves) == plies_to_end(position, score));
    for (int expected = score; const Column column : line.moves) {
      position.play(column);
      CHECK(alone.solve(position) == (expected = -expected));
    }
  }
}

TEST_CASE("the deeper positions are the quietest") {
  const detail::Tension tension(standard);
  CHECK(tension(after_moves(AnyPosition(standard), "1717")) == 3 * 4 + 2);
  CHECK(tension(after_moves(AnyPosition(standard), "171711")) == 3 * 6 + 1);
  CHECK(tension(after_moves(AnyPosition(standard), "17171")) == 3 * 5 + 4 + 1 + 1);

  const auto plies = detail::openings(4, medium);
  const auto chosen = detail::quietest_after(plies[3], 100, medium);
  REQUIRE(chosen.size() == 100);
  const detail::Tension medium_tension(medium);
  const auto tension_of = [&](detail::BookKey key) {
    return medium_tension(detail::position_of(key, medium));
  };
  CHECK(std::ranges::is_sorted(chosen, {}, tension_of));
  const Book book = book_of(medium, {.plies = 3, .deeper = 100});
  for (const detail::BookKey key : plies[4]) {
    const bool held = book.find(detail::position_of(key, medium)).has_value();
    CHECK((held || tension_of(key) >= tension_of(chosen.back())));
  }
}

TEST_CASE("a build that is stopped, split or extended ends in the same file") {
  const test::ScratchFolder folder;
  const BookOptions options{.plies = 5, .deeper = 50};
  const std::string whole = to_string(book_of(medium, options));

  BookOptions brief = options;
  brief.limits.work = 200;
  const BuiltBook stopped = build(folder / "stopped", medium, brief);
  CHECK_FALSE(stopped.complete);
  CHECK(stopped.plies == 1);
  while (!build(folder / "stopped", medium, brief).complete) {
  }
  CHECK(test::contents_of(folder / "stopped") == whole);

  std::vector<std::filesystem::path> parts;
  for (BookOptions part{.plies = 5, .deeper = 50, .parts = 3}; part.part <= 3; ++part.part) {
    parts.emplace_back(folder / std::to_string(part.part));
    CHECK(build(parts.back().string(), medium, part).complete);
  }
  CHECK(merge_books(folder / "merged", medium, {parts[0], parts[1]}).plies == -1);
  CHECK(merge_books(folder / "merged", medium, {parts[2]}).plies == 5);
  CHECK(test::contents_of(folder / "merged") == whole);

  write(folder / "extended", "");
  build(folder / "extended", medium, {.plies = 2});
  build(folder / "extended", medium, options);
  CHECK(test::contents_of(folder / "extended") == whole);
}

TEST_CASE("a build keeps what another has saved to its file in the meantime") {
  const test::ScratchFolder folder;
  detail::Build<AnyGeometry> slow(folder / "book", small);
  const Book quick = build(folder / "book", small, {.plies = 2}).book;
  CHECK(to_string(slow.save().first) == to_string(quick));
}

TEST_CASE("a build through a link extends the book that it points to") {
  const test::ScratchFolder folder;
  build(folder / "book", small, {.plies = 1});
  std::filesystem::create_symlink("book", folder / "link");
  const Book extended = build(folder / "link", small, {.plies = 2}).book;
  CHECK(test::contents_of(folder / "book") == to_string(extended));
}

TEST_CASE("a journal that is cut anywhere loses only the line that was cut") {
  const test::ScratchFolder folder;
  const Book whole = book_of(small, {.plies = 2});
  const auto entries = detail::unpack(detail::contents_of(whole).blocks);
  const auto rules = detail::BookRules::of(small);
  const std::string path = folder / "book";
  for (detail::Journal journal(path, rules); const auto& entry : std::span(entries).last(8)) {
    journal.append(entry);
  }
  const std::string text = test::contents_of(path + ".journal");
  for (std::size_t length = 0; length < text.size(); ++length) {
    // The first line is blank, the second is the title, and a line is whole before its line feed.
    const auto lines = std::ranges::count(text.substr(0, length + 1), '\n');
    const auto kept = static_cast<std::size_t>(std::max<std::ptrdiff_t>(lines - 2, 0));
    write(path + ".journal", text.substr(0, length));
    detail::Journal(path, rules).append(entries.front());
    CHECK(detail::Journal(path, rules).read().size() == kept + 1);
  }

  write(path + ".journal", text.substr(0, text.size() - 5));
  std::uint64_t to_solve = 0;
  BookOptions options{.plies = 2, .limits = {.work = 0}};
  CHECK_FALSE(build(path, small, options).complete);
  for (options.limits.work = 1; ++to_solve, !build(path, small, options).complete;) {
  }
  CHECK(to_solve == 1);
  CHECK(test::contents_of(path) == to_string(whole));
  CHECK_FALSE(std::filesystem::exists(path + ".journal"));
}

TEST_CASE("a book reads back as editors save it, and any damage is refused") {
  const std::string text = to_string(book_of(small, {.plies = 4}));
  std::string saved = "\xEF\xBB\xBF";
  for (const char letter : text) saved += letter == '\n' ? " \r\n" : std::string(1, letter);
  std::istringstream input(saved + "\r\n");
  CHECK(to_string(read_book(input)) == text);

  for (std::size_t i = 0; i + 1 < text.size(); ++i) {
    std::string changed = text;
    changed[i] ^= 1;
    CHECK(error_in(changed) != "");
    CHECK(error_in(text.substr(0, i)) != "");
  }
  const auto with = [&](const std::string& from, const std::string& to) {
    return error_in(std::string(text).replace(text.find(from), from.size(), to));
  };
  CHECK(with("4x4", "5x4") == "the book is damaged: its checksum does not match");
  CHECK(with("---", "-?-") == "the book is damaged: line 5 is garbled");
  CHECK(with("version 1", "version 2") == Containing{"has version 2, and this gridwit reads"});
  CHECK(error_in(text + text) == Containing{"goes on after its checksum"});
  CHECK(error_in("4453\n") == Containing{"does not begin with 'gridwit connect-four book'"});
  const std::vector<detail::BookEntry> too_good{{15, 9}};
  CHECK(error_in(to_string(Book(detail::BookContents::of({{4, 4}, 4}, too_good)))) ==
        Containing{"impossible entry"});
}

TEST_CASE("a book or journal for another game is refused, and left as it is") {
  const test::ScratchFolder folder;
  const std::string path = folder / "book";
  const Book book = build(path, small, {.plies = 1}).book;
  const AnyGeometry three({4, 4}, 3);
  CHECK(try_load_book(path, medium).error().what() ==
        "the book '" + path + "' is for 4x4, not 5x4");
  CHECK(try_load_book(path, three).error().what() == Containing{"is for lines of 4, not 3"});
  CHECK(try_load_book(folder / "none").error().what() == Containing{"cannot open the book"});
  CHECK_THROWS_WITH_AS(solver_for(medium).set_book(book), "the book is for 4x4, not 5x4",
                       InputError);
  CHECK_THROWS_AS(four::AnyEngine({.table_mib = 1}, three).set_book(book), InputError);
  CHECK_THROWS_AS(build(path, medium, {}), InputError);
  auto wider = solver_for(medium);
  CHECK_THROWS_AS(build_book(path, small, wider, {.plies = 2, .archive_mib = 1}), InputError);
  const BasicSolver<AnyGeometry> plain({.table_mib = 1}, medium);
  CHECK_THROWS_WITH(detail::Archives::check_game(plain, small), "the solver is for 5x4, not 4x4");
  CHECK(test::contents_of(path) == to_string(book));

  detail::Journal(folder / "other", {{4, 4}, 4}).append({15, 1});
  CHECK_THROWS_AS(build(folder / "other", medium, {}), InputError);
  write(folder / "other", to_string(Book(detail::BookContents::of({{4, 4}, 4}, {}))));
  CHECK_THROWS_WITH(merge_books(path, small, {folder / "other"}),
                    doctest::Contains("disagrees with another"));
}

TEST_CASE("options out of range are refused") {
  CHECK_THROWS_WITH(book_of(standard, {.plies = 29}),
                    "a book for 7x6 has from 0 to 28 plies, not 29");
  CHECK_THROWS_WITH(book_of(small, {.part = 3, .parts = 2}), "there is no part 3 of 2");
  CHECK_THROWS_AS(book_of(small, {.deeper = 100'000'000}), InputError);
  CHECK_THROWS_AS(build("no such folder/book", small, {}), InputError);
}

TEST_CASE("the engine, level 10 and a review play the opening from the book") {
  const AnyPosition empty(standard);
  four::AnyEngine engine({.table_mib = 2}, standard);
  engine.set_book(book_7x6());
  const Reply reply = move_at_level(empty, {.level = 10}, engine, {.work = 2000});
  CHECK(reply.proven);
  CHECK(reply.score == 1);
  CHECK(reply.column == Column{3});
  CHECK(engine.search(after_moves(empty, "1"), {.work = 2000}).column == Column{3});
  CHECK_THROWS_AS(four::AnyEngine({.table_mib = 1, .techniques = {.solver = false}}, standard)
                      .set_book(book_7x6()),
                  InputError);

  auto solver = solver_for(standard);
  solver.set_book(book_7x6());
  const Review found = review(solver, empty, {Column{3}, Column{3}, Column{0}});
  CHECK(found.nodes == 0);
  CHECK(found.moves.at(2).verdict == MoveQuality::blunder);
}

TEST_CASE("the shipped book holds every position of eight plies, and each is its best move's") {
  const Book book = book_7x6();
  CHECK(detail::unpack(detail::contents_of(book).blocks).size() == book.positions());
  Random random(8);
  for (int round = 0; round < 2000; ++round) {
    const AnyPosition position = random_position(standard, round % 8, random);
    int best = -99;
    for (const Column column : position.legal_moves()) {
      const AnyPosition next = position.after(column);
      best = std::max(best, next.is_over() ? -final_score(next) : -book.find(next).value());
    }
    CHECK(book.find(position) == best);
  }
  auto solver = solver_for(standard);
  for (const char* moves : {"44444433", "32516475", "44536216", "34435526"}) {
    const AnyPosition position = after_moves(AnyPosition(standard), moves);
    CHECK(book.find(position) == solver.solve(position));
  }
}

TEST_CASE("the shipped book agrees with the published outcomes at ply 8") {
  const auto path = test::data_path("eight-ply/outcomes.txt");
  if (!path) return;
  const Book book = book_7x6();
  int lines = 0;
  int wrong = 0;
  std::ifstream file(*path);
  for (std::string line; std::getline(file, line); ++lines) {
    const std::size_t mark = line.find('#');
    const auto score = book.find(from_state(standard, line.substr(0, mark)));
    wrong += score && std::clamp(*score, -1, 1) == std::stoi(line.substr(mark + 1)) ? 0 : 1;
  }
  CHECK(lines == 34'286);
  CHECK(wrong == 0);
}

}  // namespace book_test
