// Times the no-guess generator, compares its fields with others, and replays them.
#include <gridwit/mines/field_text.hpp>
#include <gridwit/mines/measures.hpp>
#include <gridwit/mines/no_guess.hpp>
#include <iomanip>
#include <iostream>

#include "common/program.hpp"
#include "mines_timing.hpp"
#include "minesweeper/commands.hpp"
#include "reference/no_guess.hpp"

namespace {

namespace mines = gridwit::mines;

gridwit::Cell centre_of(gridwit::Size size) { return {size.height / 2, size.width / 2}; }

mines::NoGuessField field_of(const mines::Deal& series, std::uint64_t index,
                             const mines::NoGuessOptions& options = {}) {
  auto found = no_guess_field(deal_of_game(series, index), centre_of(series.size), options);
  if (!found) {
    throw std::runtime_error("the generator stopped at its limit");
  }
  return std::move(*found);
}

void print_measures(std::string_view name, const std::vector<mines::Field>& fields) {
  double three_bv = 0, openings = 0, clustering = 0;
  for (const mines::Field& field : fields) {
    const mines::Measures measures = measure(field);
    three_bv += measures.three_bv;
    openings += measures.openings;
    clustering += measures.clustering;
  }
  const auto count = static_cast<double>(fields.size());
  std::cout << name << ": 3BV " << three_bv / count << ", openings " << openings / count
            << ", clustering " << clustering / count << std::endl;
}

/// Fields as text, with blank lines between them.
std::vector<mines::Field> fields_in(std::string_view text) {
  std::vector<mines::Field> fields;
  while (!gridwit::trim(text).empty()) {
    const std::string_view first = text.substr(0, text.find("\n\n", 1));
    fields.push_back(mines::read_field(first));
    text.remove_prefix(first.size());
  }
  return fields;
}

cli::Exit speed(const cli::Arguments& arguments) {
  const mines::Deal series = minesweeper::deal_of(arguments);
  const auto count = arguments.integer<std::size_t>("--count", 1).value_or(1000);
  const auto peer_count = arguments.integer("--peer-count", 1).value_or(100);
  std::vector<mines::Field> fields, random;
  std::size_t uniform = 0;
  double seconds = 0, worst = 0;
  while (fields.size() < count) {
    random.push_back(random_field(deal_of_game(series, fields.size()), mines::FirstCell::zero,
                                  centre_of(series.size)));
    const double one = timing::seconds_for([&] {
      auto [field, origin] = field_of(series, fields.size());
      fields.push_back(std::move(field));
      uniform += origin == mines::Origin::uniform ? 1U : 0U;
    });
    seconds += one;
    worst = std::max(worst, one);
  }
  const double each = seconds / static_cast<double>(count);
  std::cout << uniform << " of " << count << " uniform; " << 1000 * each << " ms a field, and "
            << 1000 * worst << " at worst";
  if (const auto peer = timing::run_peer(arguments, std::to_string(peer_count))) {
    timing::print_ratio(peer->cpu_time.count() / peer_count, each);
  }
  std::cout << '\n';
  print_measures("gridwit", fields);
  print_measures("random", random);
  if (const auto peer = timing::run_peer(arguments, std::to_string(peer_count), "--peer-fields")) {
    print_measures("peer", fields_in(peer->out));
  }
  return cli::Exit::done;
}

cli::Exit replay(const cli::Arguments& arguments) {
  const mines::Deal series = minesweeper::deal_of(arguments);
  const auto count = arguments.integer<std::uint64_t>("--count", 1).value_or(1000);
  std::uint64_t cleared = 0;
  for (std::uint64_t index = 0; index < count; ++index) {
    const mines::Field field = field_of(series, index).field;
    reference::Logician logician(field, centre_of(series.size));
    cleared += field.mines() == series.mines && logician.clears(mines::Logic::full) ? 1U : 0U;
  }
  std::cout << cleared << " of " << count << " cleared without a guess" << std::endl;
  return cleared == count ? cli::Exit::done : cli::Exit::no;
}

}  // namespace

int main(int argc, char** argv) {
  std::cout << std::fixed << std::setprecision(2);
  return cli::run_program(
      argc, argv,
      {.name = "mines_fields",
       .summary = "Measures the no-guess generator, with the first cell in the centre.",
       .options = {minesweeper::size_option,
                   minesweeper::mines_option,
                   minesweeper::seed_option,
                   {"--count", "N", "fields to make (1000)"}},
       .example = "mines_fields speed --mines 170",
       .commands = {
           {.name = "speed",
            .summary = "Times it, and measures its fields beside random ones.",
            .options = {{"--peer", "COMMAND", "makes {} such fields; its processor time counts"},
                        {"--peer-fields", "COMMAND", "prints {} such fields, as text"},
                        {"--peer-count", "N", "fields for the peer (100)"}},
            .example = "mines_fields speed --mines 170 --peer 'sgt-mines --generate {} 30x16n170'",
            .run = speed},
           {.name = "replay",
            .summary =
                "Plays its fields with a separate solver. The exit code is 1 if that sticks.",
            .example = "mines_fields replay --count 100",
            .run = replay}}});
}
