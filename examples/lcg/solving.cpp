// The subcommands that search among the states of one generator.
#include <gridwit/lcg.hpp>
#include <iostream>

#include "commands.hpp"
#include "common/program.hpp"
#include "common/terminal.hpp"
#include "inputs.hpp"
#include "report.hpp"
#include "wide.hpp"

namespace lcg_program {

namespace {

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

/// `--seeds`, in the base of the values.
std::optional<lcg::SeedRange> seeds_of(const cli::Arguments& arguments) {
  return arguments.parse("--seeds", [&](std::string_view text) {
    const std::size_t dots = text.find("..");
    const auto plain = [&](std::string_view number) {
      return lcg::plain_number(number, base_of(arguments));
    };
    return lcg::parse_seed_range(dots == std::string_view::npos
                                     ? plain(text)
                                     : plain(text.substr(0, dots)) + ".." +
                                           plain(text.substr(dots + 2)));
  });
}

/// With `--shuffle`, the values are the items of one.
std::string words_of(const cli::Arguments& arguments) {
  std::string text = text_of_values(arguments);
  const auto kind = arguments.choice("--shuffle", {"platform", "mod"});
  if (!kind) {
    return text;
  }
  std::string word = kind == "mod" ? "shuffle:mod=" : "shuffle=";
  for (const std::string_view item : lcg::observation_words(text)) {
    (word += item) += '/';
  }
  return word;
}

/// Says what may be wrong, and names another draw if one fits after a short search.
void suggest_causes(const lcg::Generator& generator, std::string_view text, lcg::Base base) {
  const lcg::IdiomOptions options{
      {generator}, base, 1, {.time = gridwit::Seconds(0.5), .stop = cli::interrupt_token()}};
  for (const lcg::Idiom& idiom : find_idioms(text, lcg::usual_draws(text, base), options).matches) {
    if (!idiom.found.estimate.may_be_chance()) {
      cli::report("the values do fit --draw " + to_string(idiom.draw));
      return;
    }
  }
  cli::report(likely_causes);
}

}  // namespace

cli::Exit recover(const cli::Arguments& arguments) {
  if (is_wide(arguments)) {
    return recover_wide(arguments);
  }
  lcg::ReseededProblem problem(generator_of(arguments));
  const lcg::Draw draw = draw_of(arguments, problem.generator());
  const std::size_t predicted = predictions_wanted(arguments).value_or(3);
  auto seeds = seeds_of(arguments);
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
  options.stop_at_first = arguments.has("--first");
  options.max_solutions =
      arguments.integer<std::size_t>("--max", 1, lcg::SolveOptions::max_solutions_limit)
          .value_or(options.max_solutions);
  const std::string text = words_of(arguments);
  read_observations(problem, text, draw, base_of(arguments));

  const lcg::Found found = solve(problem, options);
  bar.erase();
  for (const lcg::Solution& solution : found.solutions) {
    cli::stop_printing_if_interrupted();
    std::cout << to_string(solution, predictions(problem.after(solution), draw, predicted)) << '\n';
  }
  const cli::Exit exit = report(found);
  const auto in_doubt = [&](const lcg::Solution& each) { return problem.ends_in_doubt(each); };
  if (predicted > 0 && std::ranges::any_of(found.solutions, in_doubt)) {
    cli::report(doubtful_prediction);
  }
  if (exit == cli::Exit::no && seeds) {
    cli::report("only --seeds was searched; besides that, " + std::string(likely_causes));
  } else if (exit == cli::Exit::no && problem.is_reseeded()) {
    cli::report("--seeds can name larger seeds; besides that, " + std::string(likely_causes));
  } else if (exit == cli::Exit::no) {
    suggest_causes(problem.generator(), text, base_of(arguments));
  }
  return exit;
}

cli::Exit when(const cli::Arguments& arguments) {
  const lcg::Stream stream = stream_of(arguments);
  const lcg::Draw draw = draw_of(arguments, stream.generator());
  const lcg::WhenOptions options{
      .count = arguments.integer<std::size_t>("--max", 1, lcg::SolveOptions::max_solutions_limit)
                   .value_or(1),
      .threads = arguments.threads(),
      .limits = {.time = arguments.seconds("--time"), .stop = cli::interrupt_token()}};
  lcg::Problem problem(stream.generator());
  read_observations(problem, words_of(arguments), draw, base_of(arguments));

  const lcg::Occurrences found = lcg::when(problem, stream.state(), options);
  for (const auto [advances, state] : found.list) {
    cli::stop_printing_if_interrupted();
    std::cout << "advances=" << advances << " state=" << state << '\n';
  }
  if (!found.complete) {
    cli::report("stopped early, with " + counted(found.list.size(), "place") + " found");
    return cli::Exit::stopped;
  }
  if (found.list.empty()) {
    cli::report("these values never come");
  }
  return found.list.empty() ? cli::Exit::no : cli::Exit::done;
}

cli::Exit freecell(const cli::Arguments& arguments) {
  const std::string text = text_of_values(arguments);
  const auto words = lcg::observation_words(text);
  const lcg::Found found =
      lcg::freecell_deals(std::vector<std::string>(words.begin(), words.end()));
  for (const lcg::Solution& solution : found.solutions) {
    std::cout << solution.seed.value() << '\n';
  }
  return report(found);
}

}  // namespace lcg_program
