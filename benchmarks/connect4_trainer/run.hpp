// A training run: rounds of self-play, each followed by learning from the latest games. A round's
// chance comes from the seed and its number alone, so a resumed run ends as an unbroken one does.
#pragma once

#include <algorithm>
#include <cstdint>
#include <sstream>
#include <string>
#include <vector>

#include "header.hpp"
#include "learner.hpp"

namespace trainer {

constexpr std::size_t units_of(NetworkSize size) { return static_cast<std::size_t>(size); }

struct Plan {
  Size size{9, 8};
  int rounds = 400;
  int positions = 25'000;  ///< A round.
  int window = 40;         ///< It learns from the positions of about this many rounds.
  Style style{};
  double rate = 0.2;  ///< In levels a step, falling evenly to nothing.
  std::uint64_t seed = 1;
  NetworkSize network = NetworkSize::standard;

  [[nodiscard]] std::string description() const {
    std::ostringstream text;
    text << "--size " << to_string(size) << " --rounds " << rounds << " --positions " << positions
         << " --window " << window << " --depth " << style.depth << " --lambda " << style.lambda
         << " --solve-from " << style.solve_from << " --rate " << rate << " --seed " << seed
         << (network == NetworkSize::large ? " --large" : "");
    return text.str();
  }
};

class Run {
 public:
  explicit Run(const Plan& plan)
      : plan_(plan),
        shape_(plan.size),
        parameters_(plan.size, units_of(plan.network), Random(plan.seed)) {}

  [[nodiscard]] int round() const noexcept { return round_; }
  [[nodiscard]] bool finished() const noexcept { return round_ >= plan_.rounds; }
  [[nodiscard]] std::string letters() const { return parameters_.letters(); }

  /// Starts from a network for a board that may be larger: a small one plays much like the top
  /// middle of a large one. If it has fewer units, the others start at random, and with almost no
  /// say. Throws `InputError` if its board is smaller, or it has more units.
  void start_from(const Header& start) {
    const Size size = start.size;
    const Cell corner{size.height - plan_.size.height, (size.width - plan_.size.width) / 2};
    if (corner.row < 0 || size.width < plan_.size.width) {
      throw InputError("a network for " + to_string(size) + " is too small to start from");
    }
    if (start.network > plan_.network) {
      throw InputError("to start from a large network, give --large");
    }
    const int units = static_cast<int>(start.network), ours = static_cast<int>(plan_.network);
    const std::vector<int> given = net::read_levels(start.letters, size, units_of(start.network));
    auto next = parameters_.levels.begin();
    const auto copy_row = [&](int row) {
      std::copy_n(given.begin() + row * units, units, next);
      next += ours;
    };
    for (int plane = 0; plane < int{net::plane_count}; ++plane) {
      for (int index = 0; index < plan_.size.area(); ++index) {
        const Cell cell = plan_.size.cell_at(index);
        copy_row(plane * size.area() +
                 size.index_of({cell.row + corner.row, cell.column + corner.column}));
      }
    }
    copy_row(int{net::plane_count} * size.area());  // The biases.
    auto rest = given.begin() + (int{net::plane_count} * size.area() + 1) * units;
    // For each turn: the totals' rows, the differences' rows, and then the biases and the output.
    for (const int rows : {units, units, 2, units, units, 2}) {
      constexpr int row_length = net::second_units;
      next = std::copy_n(rest, rows * row_length, next);
      rest += rows * row_length;
      next = std::transform(next, next + (rows == 2 ? 0 : ours - units) * row_length, next,
                            [](float level) { return level / 4; });
    }
  }

  /// Plays and learns for one round, and returns the mean squared error that it met.
  double advance() {
    return plan_.network == NetworkSize::large ? advance<NetworkSize::large>()
                                               : advance<NetworkSize::standard>();
  }

  /// The whole state, for `resume` on the same kind of machine.
  [[nodiscard]] std::string checkpoint() const {
    std::string bytes = plan_.description() + "\n";
    const auto put = [&](const auto& items) {
      bytes.append(reinterpret_cast<const char*>(items.data()), items.size() * sizeof items[0]);
    };
    put(std::array{static_cast<std::size_t>(round_), samples_.size()});
    put(parameters_.levels);
    put(parameters_.adam.mean_gradients);
    put(parameters_.adam.mean_squares);
    put(samples_);
    put(std::array{checksum(bytes)});
    return bytes;
  }

  /// Throws `InputError` unless `bytes` is an undamaged checkpoint of the same plan.
  void resume(std::string_view bytes) {
    const std::string heading = plan_.description() + "\n";
    if (!bytes.starts_with(heading)) {
      throw InputError("the checkpoint is of another run: " +
                       quote(bytes.substr(0, bytes.find('\n')), 2 * heading.size()));
    }
    std::uint64_t sum = 0;
    const std::string_view body = bytes.substr(0, bytes.size() - sizeof sum);
    std::memcpy(&sum, body.data() + body.size(), sizeof sum);
    if (sum != checksum(body)) {
      throw InputError("the checkpoint is damaged");
    }
    bytes.remove_prefix(heading.size());
    const auto get = [&](auto& items) {
      const std::size_t size = items.size() * sizeof items[0];
      bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(items.data()), size));
    };
    std::array<std::size_t, 2> counts{};
    get(counts);
    round_ = static_cast<int>(counts[0]);
    samples_.resize(counts[1]);
    get(parameters_.levels);
    get(parameters_.adam.mean_gradients);
    get(parameters_.adam.mean_squares);
    get(samples_);
  }

 private:
  static constexpr std::size_t uses_of_a_sample = 4;

  template <NetworkSize S>
  double advance() {
    Random random(plan_.seed, static_cast<std::uint64_t>(++round_));
    SelfPlay self_play(shape_, Network<Shape, S>(shape_, letters()), plan_.style);
    const auto positions = static_cast<std::size_t>(plan_.positions);
    for (const std::size_t goal = samples_.size() + positions; samples_.size() < goal;) {
      self_play.play(random, samples_);
    }
    const std::size_t kept = static_cast<std::size_t>(plan_.window) * positions;
    if (samples_.size() > kept + kept / 4) {
      samples_.erase(samples_.begin(), samples_.end() - static_cast<std::ptrdiff_t>(kept));
    }

    Learner<units_of(S)> learner(shape_, parameters_);
    const auto rate = static_cast<float>(plan_.rate * (1 - (round_ - 0.5) / plan_.rounds));
    const std::size_t steps = uses_of_a_sample * positions / batch_size + 1;
    double error = 0;
    for (std::size_t step = 0; step < steps; ++step) {
      error += learner.step(samples_, random, rate);
    }
    return error / static_cast<double>(steps);
  }

  static std::uint64_t checksum(std::string_view bytes) {
    return std::hash<std::string_view>{}(bytes);
  }

  Plan plan_;
  Shape shape_;
  Parameters parameters_;
  std::vector<Sample> samples_;
  int round_ = 0;
};

}  // namespace trainer
