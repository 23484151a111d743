// lcg identify: which generator, drawn from in which way, gave some values.
#include <gridwit/lcg/identify.hpp>
#include <gridwit/lcg/idioms.hpp>
#include <iostream>

#include "commands.hpp"
#include "common/program.hpp"
#include "inputs.hpp"
#include "report.hpp"
#include "wide.hpp"

namespace lcg_program {

namespace {

/// One run of the command. It tries the presets as they are, then unknown constants, and then other
/// draws, until something fits beyond chance.
class Identification {
 public:
  explicit Identification(const cli::Arguments& arguments)
      : arguments_(arguments),
        draw_(arguments.parse("--draw", lcg::parse_draw)),
        predicted_(predictions_wanted(arguments).value_or(0)),
        time_(arguments.seconds("--time").value_or(gridwit::Seconds(2))),
        threads_(arguments.threads()),
        text_(text_of_values(arguments)) {}

  cli::Exit run() {
    const bool of_states = draw_.value_or(lcg::raw) == lcg::raw;
    if (asks_for_constants(arguments_) && !of_states) {
      throw cli::UsageError(
          "constants are found from whole states or, with --top, their top bits, so --draw does "
          "not go with them");
    }
    if (!asks_for_constants(arguments_)) {
      try_presets();
    }
    if (!is_sure_ && of_states) {
      try_constants();
    }
    if (!asks_for_constants(arguments_) && (!is_sure_ || draw_ == lcg::real)) {
      try_idioms();
    }
    if (unreadable_ && !was_read_) {
      throw gridwit::InputError(*unreadable_);
    }
    return print();
  }

 private:
  struct Answer {
    std::string line, note;
    bool is_sure;
  };

  [[nodiscard]] gridwit::Limits limits(int shares) const {
    return {.time = shares * time_, .stop = cli::interrupt_token()};
  }

  void add(Answer answer) {
    is_sure_ = is_sure_ || answer.is_sure;
    answers_.push_back(std::move(answer));
  }

  void add(const lcg::Problem& problem, lcg::Draw draw, const lcg::Found& found) {
    std::string name(problem.generator().name);
    name += draw == draw_.value_or(lcg::raw) ? "" : " draw=" + to_string(draw);
    const bool chance = found.estimate.may_be_chance();
    const bool in_doubt = predicted_ > 0 && problem.ends_in_doubt(found.solutions[0].state);
    lcg::Stream stream = problem.after(found.solutions[0].state);
    add({name + next_values(predicted_, [&] { return to_string(stream.next(draw), draw); }),
         name + ": " + count_of_states(found) +
             (chance ? ", perhaps by chance: the values say too little to tell" : "") +
             (in_doubt ? "; " + std::string(doubtful_prediction) : ""),
         !chance});
  }

  void try_presets() {
    const lcg::Draw draw = draw_.value_or(lcg::raw);
    const auto describe = [&](lcg::Problem& problem) {
      return try_read_observations(problem, text_, draw, base_of(arguments_));
    };
    const auto identity = lcg::try_identify(
        describe, {.max_solutions = 16, .threads = threads_, .limits = limits(1)});
    if (!identity) {
      unreadable_ = identity.error();
      return;
    }
    for (const auto& [generator, found] : identity->matches) {
      lcg::Problem problem(generator);
      static_cast<void>(describe(problem).value());
      add(problem, draw, found);
    }
    for (const lcg::Generator& generator : identity->undecided) {
      undecided_.push_back(std::string(generator.name) +
                           ": stopped early, so it may or may not fit");
    }
  }

  void try_constants() {
    if (const auto report = work_out_constants(arguments_, text_)) {
      was_read_ = true;
      if (report->line.empty()) {
        (report->stopped ? undecided_ : failures_).push_back(report->note);
      } else {
        add({report->line, report->note, report->is_sure});
      }
    }
  }

  /// A draw that was given may still be libc++'s, and a real may be a float.
  void try_idioms() {
    constexpr int shares = 3;
    lcg::IdiomOptions options{
        .base = base_of(arguments_), .threads = threads_, .limits = limits(shares)};
    std::vector<lcg::Draw> draws = lcg::usual_draws(text_, options.base);
    if (draw_ == lcg::real) {
      draws = {lcg::java_float, lcg::uniform_real};
    } else if (draw_) {
      const bool differs =
          draw_->kind == lcg::Draw::Kind::bounded || draw_->kind == lcg::Draw::Kind::range;
      draws.assign(differs ? 1 : 0, *draw_);
      options.generators = {lcg::minstd0_libcxx, lcg::minstd_libcxx};
    }
    was_read_ =
        was_read_ ||
        (!draw_ && std::ranges::any_of(draws, [&](lcg::Draw draw) { return is_readable(draw); }));
    const lcg::Idioms idioms = find_idioms(text_, draws, options);
    for (const auto& [draw, problem, found] : idioms.matches) {
      add(problem, draw, found);
    }
    if (!idioms.complete && !is_sure_) {
      undecided_.emplace_back("some of the usual draws stopped early, so they may or may not fit");
    }
    if (idioms.too_few_values) {
      failures_.emplace_back("too few values to tell some of the usual draws from chance");
    }
  }

  [[nodiscard]] bool is_readable(lcg::Draw draw) const {
    lcg::Problem problem(lcg::java);
    return try_read_observations(problem, text_, draw, base_of(arguments_)).has_value();
  }

  /// Beside an answer that is beyond chance, the others are not worth a line.
  [[nodiscard]] cli::Exit print() const {
    for (const auto& [line, note, is_sure] : answers_) {
      if (is_sure || !is_sure_) {
        std::cout << line << '\n';
        if (!note.empty()) {
          cli::report(note);
        }
      }
    }
    std::ranges::for_each(undecided_, cli::report);
    if (answers_.empty() && undecided_.empty()) {
      cli::report(asks_for_constants(arguments_) ? "no constants were found" : "no preset fits");
      std::ranges::for_each(failures_, cli::report);
    }
    if (answers_.empty()) {
      cli::report(likely_causes);
    }
    return !undecided_.empty() ? cli::Exit::stopped
           : answers_.empty()  ? cli::Exit::no
                               : cli::Exit::done;
  }

  const cli::Arguments& arguments_;
  std::optional<lcg::Draw> draw_;
  std::size_t predicted_;
  gridwit::Seconds time_;
  int threads_;
  std::string text_;
  std::vector<Answer> answers_;
  std::vector<std::string> undecided_, failures_;
  /// Why no preset could read the values, and whether anything else could.
  std::optional<gridwit::InputError> unreadable_;
  bool was_read_ = false;
  bool is_sure_ = false;
};

}  // namespace

cli::Exit identify(const cli::Arguments& arguments) { return Identification(arguments).run(); }

}  // namespace lcg_program
