// The subcommands that only run a generator.
#include <gridwit/lcg/distance.hpp>
#include <gridwit/lcg/presets.hpp>
#include <iomanip>
#include <iostream>

#include "commands.hpp"
#include "common/program.hpp"
#include "inputs.hpp"
#include "report.hpp"
#include "wide.hpp"

namespace lcg_program {

cli::Exit list(const cli::Arguments& /*arguments*/) {
  for (const lcg::Generator& preset : lcg::presets) {
    const lcg::Modulus modulus = preset.modulus();
    std::cout << std::left << std::setw(9) << preset.name << " a=" << std::setw(19)
              << preset.recurrence.multiplier() << " c=" << std::setw(19)
              << preset.recurrence.increment() << " m=" << std::setw(10)
              << (modulus.is_power_of_two() ? "2^" + std::to_string(modulus.bits())
                                            : to_string(modulus))
              << ' ' << preset.origin << '\n';
  }
  return cli::Exit::done;
}

cli::Exit generate(const cli::Arguments& arguments) {
  if (is_wide(arguments)) {
    return generate_wide(arguments);
  }
  lcg::Stream stream = stream_of(arguments);
  const lcg::Draw draw = draw_of(arguments, stream.generator());
  if (arguments.text("--skip").value_or("").starts_with('-')) {
    stream.step_back(0 - static_cast<std::uint64_t>(*arguments.integer<std::int64_t>("--skip")));
  } else {
    stream.discard(arguments.integer<std::uint64_t>("--skip").value_or(0));
  }
  return print_values(arguments, [&] { return to_string(stream.next(draw), draw); });
}

cli::Exit distance(const cli::Arguments& arguments) {
  cli::exit_at_interrupt();
  const lcg::Recurrence rule = generator_of(arguments).recurrence;
  const std::string text = text_of_values(arguments);
  const auto states = lcg::observation_words(text);
  if (states.size() != 2) {
    throw cli::UsageError("give two states, FROM and TO");
  }
  const auto state = [&](std::size_t index, std::string_view what) {
    return gridwit::parse_integer<lcg::State>(lcg::plain_number(states[index], base_of(arguments)),
                                              what, 0, rule.modulus().max());
  };
  const lcg::State from = state(0, "FROM");
  const auto steps = lcg::distance(rule, from, state(1, "TO"));
  if (!steps) {
    cli::report("the first state never leads to the second");
    return cli::Exit::no;
  }
  std::cout << *steps << '\n';
  return cli::Exit::done;
}

}  // namespace lcg_program
