// Each input is a generator, a draw, a range of seeds, and then values.
#include <gridwit/lcg/estimate.hpp>
#include <gridwit/lcg/parse_generator.hpp>
#include <gridwit/lcg/parse_values.hpp>
#include <gridwit/lcg/reseeded.hpp>
#include <gridwit/lcg/wide/parse.hpp>

#include "fuzz/fuzz.hpp"

namespace fuzz {

// The `try_` readers return every error, so an exception from them is a fault too.
void values(std::string_view bytes) try {
  namespace lcg = gridwit::lcg;
  const std::string_view generator_text = take_line(bytes);
  const auto generator = lcg::try_parse_generator(generator_text);
  const auto draw = lcg::try_parse_draw(take_line(bytes));
  const auto seeds = lcg::try_parse_seed_range(take_line(bytes));
  if (const auto wide = lcg::wide::try_parse_generator(generator_text); wide && draw) {
    lcg::wide::Problem problem(*wide);
    const auto count = try_read_observations(problem, bytes, *draw);
    require(count || is_plain(count.error().what()), "an error's message is plain text");
    require(!generator || wide->recurrence.multiplier() == generator->recurrence.multiplier(),
            "both readers of constants agree");
  }
  if (!generator || !draw || !seeds) return;
  require(lcg::parse_draw(to_string(*draw)) == *draw, "a draw reads back");

  const lcg::State state = generator->state_of(seeds->first());
  if (const auto value = lcg::Stream(*generator, state).try_next(*draw)) {
    lcg::Problem own(*generator);
    read_observations(own, to_string(*value), *draw);
    require(own.seeded_from(*seeds).fits(state), "a value that was printed fits its state");
  }

  lcg::Problem problem(*generator);
  if (try_read_observations(problem, bytes, *draw)) {
    require(estimate(problem.seeded_from(*seeds)).states >= 0, "an estimate is a count");
  }
  lcg::ReseededProblem places(*generator);
  const auto count = try_read_observations(places, bytes, *draw);
  require(count || is_plain(count.error().what()), "an error's message is plain text");
} catch (const gridwit::InputError& error) {
  require(false, std::string("nothing is thrown, such as: ") + error.what());
}

}  // namespace fuzz
