// The subcommands that only run a generator.
#include <gridwit/lcg/distance.hpp>
#include <gridwit/lcg/parse_generator.hpp>
#include <gridwit/lcg/parse_values.hpp>
#include <iomanip>
#include <iostream>

#include "commands.hpp"
#include "common/program.hpp"

namespace lcg_program {

namespace lcg = gridwit::lcg;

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
  arguments.require({"--generator"});
  if (arguments.has("--seed") == arguments.has("--state")) {
    throw cli::UsageError("give either --seed or --state");
  }
  const lcg::Generator generator = *arguments.parse("--generator", lcg::parse_generator);
  const lcg::Draw draw = arguments.parse("--draw", lcg::parse_draw).value_or(lcg::raw);
  const auto count = arguments.integer<std::uint64_t>("--count").value_or(10);
  const auto state = arguments.integer<lcg::State>("--state", 0, generator.modulus().max());
  lcg::Stream stream =
      state ? lcg::Stream(generator, *state)
            : lcg::Stream::seeded(generator, *arguments.parse("--seed", lcg::parse_seed));
  stream.discard(arguments.integer<std::uint64_t>("--skip").value_or(0));

  const gridwit::StopToken interrupt = cli::interrupt_token();
  for (std::uint64_t i = 0; i < count; ++i) {
    if (interrupt.stop_requested()) {
      throw cli::Interrupted();
    }
    std::cout << to_string(stream.next(draw)) + '\n';
  }
  return cli::Exit::done;
}

cli::Exit distance(const cli::Arguments& arguments) {
  arguments.require({"--generator"});
  const lcg::Recurrence rule = arguments.parse("--generator", lcg::parse_generator)->recurrence;
  if (arguments.operands().size() != 2) {
    throw cli::UsageError("give two states, FROM and TO");
  }
  const auto state = [&](std::size_t index, std::string_view what) {
    return gridwit::parse_integer<lcg::State>(arguments.operands()[index], what, 0,
                                              rule.modulus().max());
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
