// The subcommands that search.
#include <cctype>
#include <gridwit/lcg.hpp>
#include <iostream>

#include "commands.hpp"
#include "common/program.hpp"
#include "common/terminal.hpp"
#include "freecell.hpp"
#include "report.hpp"

namespace lcg_program {

namespace lcg = gridwit::lcg;

namespace {

/// The operands, or stdin if there are none or just `-`.
std::string text_of_values(const cli::Arguments& arguments) {
  constexpr std::size_t max_size = 8 << 20;
  const auto& operands = arguments.operands();
  std::string text;
  if (operands.empty() || operands == std::vector<std::string>{"-"}) {
    text = gridwit::read_text(std::cin, max_size);
  } else {
    for (const std::string& operand : operands) {
      text += gridwit::trim(gridwit::read_text(operand, max_size));
      text += ' ';
    }
  }
  if (lcg::observation_words(text).empty()) {
    throw cli::UsageError("no values were given, as arguments or on stdin");
  }
  return text;
}

/// From here on, Ctrl-C stops the search and keeps what it found. `bar` must outlive the result.
lcg::SolveOptions search_options(const cli::Arguments& arguments, cli::ProgressBar& bar) {
  const auto show = [&bar](const gridwit::Progress& progress) {
    const auto done = static_cast<double>(progress.done);
    bar.update(progress.total ? std::optional(done / static_cast<double>(*progress.total))
                              : std::nullopt);
  };
  return {.threads = arguments.threads(),
          .limits = {.time = arguments.seconds("--time"), .stop = cli::interrupt_token()},
          .on_progress = show};
}

lcg::Method parse_method(std::string_view text) {
  using enum lcg::Method;
  for (const lcg::Method method : {algebra, stepping, lifting, scan, lattice}) {
    if (gridwit::lower_case(text) == name_of(method)) {
      return method;
    }
  }
  throw gridwit::InputError("choose from algebra, stepping, lifting, scan or lattice, not " +
                            gridwit::quote(text));
}

/// Part `I/N` of `seeds`, counting from 1.
std::optional<lcg::SeedRange> part_of(lcg::SeedRange seeds, std::string_view text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos) {
    throw cli::UsageError("--part is written I/N, such as 3/8, not " + gridwit::quote(text));
  }
  const auto count =
      gridwit::parse_integer<std::uint64_t>(text.substr(slash + 1), "the N of --part", 1);
  const auto index =
      gridwit::parse_integer<std::uint64_t>(text.substr(0, slash), "the I of --part", 1, count);
  return seeds.part(index - 1, count);
}

std::vector<std::string> predictions(lcg::Stream stream, lcg::Draw draw, std::size_t count) {
  std::vector<std::string> values(count);
  for (std::string& value : values) {
    value = to_string(stream.next(draw));
  }
  return values;
}

/// The values as states, if every one is a plain number.
std::optional<std::vector<lcg::State>> whole_states(std::string_view text) {
  std::vector<lcg::State> states;
  for (const std::string_view word : lcg::observation_words(text)) {
    const auto state = gridwit::try_parse_integer<lcg::State>(word, "a state");
    if (!state) {
      return std::nullopt;
    }
    states.push_back(*state);
  }
  return states;
}

std::string constants_of(const lcg::Recurrence& rule) {
  return "a=" + std::to_string(rule.multiplier()) + " c=" + std::to_string(rule.increment()) +
         " m=" + to_string(rule.modulus());
}

cli::Exit print_constants(std::span<const lcg::State> states) {
  const lcg::Constants constants = lcg::find_constants(states);
  if (constants.rules.empty()) {
    cli::report(
        constants.decided
            ? "no preset fits, and these are the whole states of no LCG"
            : "no preset fits, and the values are too few or too regular to show a modulus");
    return cli::Exit::no;
  }
  std::cout << constants_of(constants.rules[0]) << '\n';
  if (constants.rules.size() > 1) {
    cli::report("that is the likeliest of " + std::to_string(constants.rules.size()) +
                " moduli that fit; the next is " + constants_of(constants.rules[1]) +
                ", and more values would settle it");
  }
  return cli::Exit::done;
}

/// "10h" as "TH".
std::string card_name(std::string_view word) {
  std::string card = word.starts_with("10") ? 'T' + std::string(word.substr(2)) : std::string(word);
  for (char& letter : card) {
    letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
  }
  return card;
}

}  // namespace

cli::Exit recover(const cli::Arguments& arguments) {
  arguments.require({"--generator"});
  lcg::Problem problem(*arguments.parse("--generator", lcg::parse_generator));
  const lcg::Draw draw = arguments.parse("--draw", lcg::parse_draw).value_or(lcg::raw);
  problem.after(0).next(draw);  // Refuses a draw that the generator lacks, before any value.
  const auto predicted = arguments.integer<std::size_t>("--predict", 0, 1'000'000).value_or(3);
  auto seeds = arguments.parse("--seeds", lcg::parse_seed_range);
  if (const auto part = arguments.text("--part")) {
    arguments.require({"--seeds"});
    if (seeds = part_of(*seeds, *part); !seeds) {
      cli::report("this part holds no seed");
      return cli::Exit::no;
    }
  }
  if (seeds) {
    problem.seeded_from(*seeds);
  }
  cli::ProgressBar bar("searching");
  lcg::SolveOptions options = search_options(arguments, bar);
  options.method = arguments.parse("--method", parse_method);
  options.max_solutions =
      arguments.integer<std::size_t>("--max", 1, lcg::SolveOptions::max_solutions_limit)
          .value_or(options.max_solutions);
  read_observations(problem, text_of_values(arguments), draw);

  const lcg::Found found = solve(problem, options);
  bar.erase();
  for (const lcg::Solution& solution : found.solutions) {
    cli::stop_printing_if_interrupted();
    const auto next = predictions(problem.after(solution.state), draw, predicted);
    std::cout << to_string(solution, next) << '\n';
  }
  return report(found);
}

cli::Exit identify(const cli::Arguments& arguments) {
  const lcg::Draw draw = arguments.parse("--draw", lcg::parse_draw).value_or(lcg::raw);
  cli::ProgressBar bar("searching");
  lcg::SolveOptions options = search_options(arguments, bar);
  options.limits.time = options.limits.time.value_or(gridwit::Seconds(2));
  options.max_solutions = 16;
  const std::string text = text_of_values(arguments);

  const lcg::Identity identity = lcg::identify(
      [&](lcg::Problem& problem) { read_observations(problem, text, draw); }, options);
  bar.erase();
  for (const auto& [generator, found] : identity.matches) {
    std::cout << generator.name << '\n';
    cli::report(std::string(generator.name) + ": " + count_of_states(found) +
                (found.estimate.spare_bits < 10 ? ", perhaps by chance" : ""));
  }
  for (const lcg::Generator& generator : identity.undecided) {
    cli::report(std::string(generator.name) + ": stopped early, so it may or may not fit");
  }
  if (!identity.undecided.empty()) {
    return cli::Exit::stopped;
  }
  if (!identity.matches.empty()) {
    return cli::Exit::done;
  }
  if (const auto states = whole_states(text); states && draw == lcg::raw) {
    return print_constants(*states);
  }
  cli::report("no preset fits");
  return cli::Exit::no;
}

cli::Exit freecell(const cli::Arguments& arguments) {
  const std::string text = text_of_values(arguments);
  std::vector<std::string> cards;
  for (const std::string_view word : lcg::observation_words(text)) {
    cards.push_back(card_name(word));
  }
  const lcg::Found found = solve(freecell_problem(cards));
  for (const lcg::Solution& solution : found.solutions) {
    std::cout << solution.seed.value() << '\n';
  }
  return report(found);
}

}  // namespace lcg_program
