#include "wide.hpp"

#include <gridwit/lcg/parse_generator.hpp>
#include <gridwit/lcg/wide.hpp>
#include <iostream>

#include "common/program.hpp"
#include "inputs.hpp"
#include "report.hpp"

namespace lcg_program {

namespace wide = lcg::wide;

namespace {

std::optional<wide::Integer> number_of(const cli::Arguments& arguments, std::string_view name,
                                       lcg::Base base = lcg::Base::decimal) {
  return arguments.parse(
      name, [&](std::string_view text) { return wide::parse_integer(text, "it", base); });
}

wide::Generator wide_generator(const cli::Arguments& arguments) {
  wide::Generator generator = *arguments.parse("--generator", wide::parse_generator);
  generator.output_bits = arguments.parse("--bits", lcg::parse_bit_range);
  return generator;
}

gridwit::Limits limits_of(const cli::Arguments& arguments) {
  return {.time = arguments.seconds("--time"), .stop = cli::interrupt_token()};
}

std::string predictions(wide::Stream stream, lcg::Draw draw, std::size_t count) {
  return next_values(count, [&] { return stream.next(draw).str(); });
}

std::string constants_of(const wide::Recurrence& rule) {
  return "a=" + rule.multiplier().str() + " c=" + rule.increment().str() +
         " m=" + rule.modulus().str();
}

std::string note_on(const wide::Constants& constants, bool from_top_bits) {
  const wide::Fit& fit = constants.fits[0];
  std::vector<std::string> remarks;
  if (fit.may_be_chance()) {
    remarks.emplace_back("the values are too few to tell this fit from chance");
  }
  if (constants.fits.size() > 1) {
    remarks.push_back("that is the likeliest of " + std::to_string(constants.fits.size()) +
                      " moduli that fit; the next is " + constants_of(constants.fits[1].rule) +
                      ", and more values would settle it");
  }
  if (fit.alike > 1 && from_top_bits && fit.may_be_chance()) {
    remarks.emplace_back("other constants fit too, and may predict other values");
  } else if (fit.alike > 1) {
    remarks.push_back(
        "several sets of constants (" + fit.alike.str() + ") fit, and predict the same values" +
        (from_top_bits ? " but for a rare last digit; this has the least increment" : ""));
  }
  std::string note;
  for (const std::string& remark : remarks) {
    (note += note.empty() ? "" : "; ") += remark;
  }
  return note;
}

}  // namespace

std::string reduced_constants(std::string_view text) {
  const auto generator = wide::try_parse_generator(text);
  if (!generator || generator->recurrence.modulus() > wide::Integer(1) << 64U) {
    return std::string(text);
  }
  const wide::Recurrence& rule = generator->recurrence;
  return rule.multiplier().str() + ',' + rule.increment().str() + ',' + rule.modulus().str();
}

bool is_wide(const cli::Arguments& arguments) {
  const std::string text = reduced_constants(arguments.text("--generator").value_or(""));
  const std::size_t comma = text.rfind(',');
  if (comma == std::string::npos || lcg::try_parse_generator(text)) {
    return false;
  }
  const auto modulus = wide::try_parse_integer(text.substr(comma + 1), "it");
  return !modulus || *modulus != 0;
}

void refuse_wide(const cli::Arguments& arguments) {
  wide_generator(arguments);  // If it is no generator at all, that is the error.
  throw cli::UsageError("a modulus past 2^64 is for generate and recover alone");
}

cli::Exit generate_wide(const cli::Arguments& arguments) {
  const wide::Generator generator = wide_generator(arguments);
  const lcg::Draw draw = arguments.parse("--draw", wide::parse_draw).value_or(lcg::raw);
  const std::string_view start = start_option(arguments);
  const wide::Integer state = *number_of(arguments, start, base_of(arguments));
  wide::Stream stream(generator, state);
  if (start == "--state" && stream.state() != state) {
    throw cli::UsageError("--state must be from 0 to below the modulus");
  }
  stream.discard(number_of(arguments, "--skip").value_or(0));
  return print_values(arguments, [&] { return stream.next(draw).str(); });
}

cli::Exit recover_wide(const cli::Arguments& arguments) {
  wide::Problem problem(wide_generator(arguments));
  for (const char* name : {"--seeds", "--part", "--method", "--first", "--shuffle"}) {
    if (arguments.has(name)) {
      throw cli::UsageError(std::string(name) + " needs a modulus of at most 2^64");
    }
  }
  const lcg::Draw draw = arguments.parse("--draw", wide::parse_draw).value_or(lcg::raw);
  problem.after(0).next(draw);  // Refuses a draw that the generator lacks, before any value.
  static_cast<void>(arguments.threads());  // Checked, though one thread does this search.
  const std::size_t predicted = predictions_wanted(arguments).value_or(3);
  const wide::SolveOptions options{
      arguments.integer<std::size_t>("--max", 1, 1'000'000).value_or(1000), limits_of(arguments)};
  read_observations(problem, text_of_values(arguments), draw, base_of(arguments));

  const wide::Found found = solve(problem, options);
  for (const wide::Integer& state : found.states) {
    cli::stop_printing_if_interrupted();
    std::cout << "state=" << state << " seed=" << state
              << predictions(problem.after(state), draw, predicted) << '\n';
  }
  const std::string listed = counted(found.states.size(), "state");
  if (found.complete()) {
    cli::report(found.states.empty()
                    ? "no state fits (complete)"
                    : listed + (found.states.size() == 1 ? " fits" : " fit") + " (complete)");
    if (found.states.empty()) {
      cli::report(likely_causes);
    }
    return found.states.empty() ? cli::Exit::no : cli::Exit::done;
  }
  cli::report((found.coverage == lcg::Coverage::too_many ? "stopped at --max with "
                                                         : "stopped early with ") +
              listed + ", and others may fit" +
              (found.spare_bits < 0
                   ? "; the values are about " + std::to_string(std::lround(-found.spare_bits)) +
                         " bits short of settling it"
                   : ""));
  return cli::Exit::stopped;
}

bool asks_for_constants(const cli::Arguments& arguments) {
  return arguments.has("--modulus") || arguments.has("--multiplier") ||
         arguments.has("--increment") || arguments.has("--top");
}

std::optional<ConstantsReport> work_out_constants(const cli::Arguments& arguments,
                                                  std::string_view text) {
  const wide::ConstantsOptions options{
      number_of(arguments, "--modulus"),
      number_of(arguments, "--multiplier"),
      number_of(arguments, "--increment"),
      arguments.integer("--top", 1, wide::max_bits),
      {.time = arguments.seconds("--time").value_or(gridwit::Seconds(10)),
       .stop = cli::interrupt_token()}};
  const auto start = std::chrono::steady_clock::now();
  const auto values = wide::try_parse_integers(text, base_of(arguments));
  const auto found = values ? try_find_constants(*values, options) : values.error();
  if (!found && !asks_for_constants(arguments)) {
    return std::nullopt;
  }
  const wide::Constants& constants = found.value();
  if (constants.fits.empty()) {
    const bool stopped =
        cli::interrupted() || std::chrono::steady_clock::now() - start >= options.limits.time;
    return ConstantsReport{
        .note = stopped ? "the search for constants stopped early"
                : options.top_bits
                    ? (constants.decided
                           ? "these are the top bits of no such LCG"
                           : "that is no proof: it takes more values, the fewer bits each has")
                : constants.decided ? "these are the whole states of no LCG"
                                    : "the values are too few or too regular to show the constants",
        .stopped = stopped};
  }
  const wide::Fit& fit = constants.fits[0];
  // With every constant free, any four numbers fit some modulus about one time in four.
  if (fit.spare_bits < 3 && !asks_for_constants(arguments)) {
    return ConstantsReport{.note =
                               "too few values to tell constants from chance; give at least five"};
  }
  const lcg::Draw draw =
      options.top_bits ? lcg::top(static_cast<unsigned>(*options.top_bits)) : lcg::raw;
  return ConstantsReport{
      constants_of(fit.rule) +
          predictions({{fit.rule}, fit.state}, draw, predictions_wanted(arguments).value_or(0)),
      note_on(constants, options.top_bits.has_value()), !fit.may_be_chance()};
}

}  // namespace lcg_program
