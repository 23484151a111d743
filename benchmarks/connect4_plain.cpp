// A plain `Solver<7, 6>` that answers move strings as `connect4 solve` does. It needs the library
// alone, so any toolchain can build it for `connect4_solver` to time.
#include <gridwit/connect4/notation.hpp>
#include <gridwit/connect4/solver.hpp>
#include <iostream>

int main() {
  using namespace gridwit::connect4;
  Solver<7, 6> solver;
  for (std::string moves; std::cin >> moves;) {
    const auto position = try_from_moves<7, 6>(moves);
    if (!position) {
      std::cerr << "connect4_plain: " << position.error().what() << '\n';
      return 2;
    }
    const auto start = std::chrono::steady_clock::now();
    const Solution solution = solver.solve(*position, {});
    const auto time = (std::chrono::steady_clock::now() - start) / std::chrono::microseconds(1);
    std::cout << moves << ' ' << solution.bounds.lower << ' ' << solution.nodes << ' ' << time
              << std::endl;
  }
}
