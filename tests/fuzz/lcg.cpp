// Each input is a generator, a draw, a range of seeds, and then values.
#include <gridwit/lcg/estimate.hpp>
#include <gridwit/lcg/parse_generator.hpp>
#include <gridwit/lcg/parse_values.hpp>

#include "fuzz/fuzz.hpp"

namespace fuzz {

void values(std::string_view bytes) {
  namespace lcg = gridwit::lcg;
  const lcg::Generator generator = lcg::parse_generator(take_line(bytes));
  const lcg::Draw draw = lcg::parse_draw(take_line(bytes));
  const lcg::SeedRange seeds = lcg::parse_seed_range(take_line(bytes));
  require(lcg::parse_draw(to_string(draw)) == draw, "a draw reads back");

  const lcg::State state = generator.state_of(seeds.first());
  lcg::Problem own(generator);
  read_observations(own, to_string(lcg::Stream(generator, state).next(draw)), draw);
  require(own.seeded_from(seeds).fits(state), "a value that was printed fits its state");

  lcg::Problem problem(generator);
  read_observations(problem, bytes, draw);
  require(estimate(problem.seeded_from(seeds)).states >= 0, "an estimate is a count");
}

}  // namespace fuzz
