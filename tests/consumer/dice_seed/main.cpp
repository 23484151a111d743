// Finds the seed of a dice game from its first rolls, read from stdin with "?" for an unseen one,
// and predicts the next. The game's die is (the state's top 16 bits) % 6 + 1.
#include <algorithm>
#include <gridwit/core.hpp>
#include <gridwit/lcg.hpp>
#include <iostream>
#include <string>

namespace {

namespace lcg = gridwit::lcg;

constexpr lcg::Generator game{.recurrence = {747'796'405, 12'347, lcg::Modulus::power_of_two(32)},
                              .output_bits = lcg::BitRange{31, 16}};
constexpr auto die = lcg::mod(6);  // One less than the face.

lcg::Problem read_rolls(std::istream& in) {
  lcg::Problem problem(game);
  for (std::string roll; in >> roll;) {
    if (roll == "?") {
      problem.saw(die, lcg::anything());
    } else if (roll.size() == 1 && roll[0] >= '1' && roll[0] <= '6') {
      problem.saw(die, roll[0] - '1');
    } else {
      throw gridwit::InputError("a roll is 1 to 6 or ?, not " + gridwit::quote(roll));
    }
  }
  if (problem.draw_count() == 0) throw gridwit::InputError("no rolls were given");
  return problem;
}

}  // namespace

int main() try {
  const lcg::Problem problem = read_rolls(std::cin);
  const lcg::Found found = lcg::solve(problem, {.max_solutions = 5});
  if (!found.complete()) {
    std::cout << "too many seeds fit; more rolls needed: about "
              << found.estimate.more_values.value_or(1) << '\n';
    return 1;
  }
  if (found.solutions.empty()) {
    std::cout << "no seed gives these rolls\n";
    return 1;
  }
  for (const auto& [state, seed] : found.solutions) {
    std::cout << "seed " << *seed << ", next rolls:";
    lcg::Stream stream = problem.after(state);
    for (int i = 0; i < 10; ++i) std::cout << ' ' << stream.next(die).as<int>() + 1;
    std::cout << '\n';
  }
} catch (const gridwit::InputError& error) {
  std::cerr << "dice_seed: " << error.what() << '\n';
  return 2;
}
