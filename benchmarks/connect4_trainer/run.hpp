// A training run: rounds of self-play, each followed by learning from the latest games. A round's
// chance comes from the seed and its number alone, so a resumed run ends as an unbroken one does.
#pragma once

#include <algorithm>
#include <cstdint>
#include <sstream>
#include <string>
#include <vector>

#include "learner.hpp"

namespace trainer {

struct Plan {
  Size size{9, 8};
  int rounds = 400;
  int positions = 25'000;  ///< A round.
  int window = 40;         ///< It learns from the positions of about this many rounds.
  Style style{};
  double rate = 0.2;  ///< In levels a step, falling evenly to nothing.
  std::uint64_t seed = 1;

  [[nodiscard]] std::string description() const {
    std::ostringstream text;
    text << "--size " << to_string(size) << " --rounds " << rounds << " --positions " << positions
         << " --window " << window << " --depth " << style.depth << " --lambda " << style.lambda
         << " --solve-from " << style.solve_from << " --rate " << rate << " --seed " << seed;
    return text.str();
  }
};

class Run {
 public:
  explicit Run(const Plan& plan)
      : plan_(plan), shape_(plan.size), parameters_(plan.size, Random(plan.seed)) {}

  [[nodiscard]] int round() const noexcept { return round_; }
  [[nodiscard]] bool finished() const noexcept { return round_ >= plan_.rounds; }
  [[nodiscard]] std::string letters() const { return parameters_.letters(); }

  /// Starts from a network for `size`, which may be larger: a small board plays much like the top
  /// middle of a large one. Throws `InputError` if it is smaller.
  void start_from(std::string_view letters, Size size) {
    const Cell corner{size.height - plan_.size.height, (size.width - plan_.size.width) / 2};
    if (corner.row < 0 || size.width < plan_.size.width) {
      throw InputError("a network for " + to_string(size) + " is too small to start from");
    }
    const std::vector<int> given = net::read_levels(letters, size);
    auto next = parameters_.levels.begin();
    for (int plane = 0; plane < int{net::plane_count}; ++plane) {
      for (int index = 0; index < plan_.size.area(); ++index) {
        const Cell cell = plan_.size.cell_at(index);
        const int row = plane * size.area() +
                        size.index_of({cell.row + corner.row, cell.column + corner.column});
        next = std::copy_n(given.begin() + row * int{net::first_units}, net::first_units, next);
      }
    }
    std::copy(given.end() - (parameters_.levels.end() - next), given.end(), next);
  }

  /// Plays and learns for one round, and returns the mean squared error that it met.
  double advance() {
    Random random(plan_.seed, static_cast<std::uint64_t>(++round_));
    SelfPlay self_play(shape_, letters(), plan_.style);
    const auto positions = static_cast<std::size_t>(plan_.positions);
    for (const std::size_t goal = samples_.size() + positions; samples_.size() < goal;) {
      self_play.play(random, samples_);
    }
    const std::size_t kept = static_cast<std::size_t>(plan_.window) * positions;
    if (samples_.size() > kept + kept / 4) {
      samples_.erase(samples_.begin(), samples_.end() - static_cast<std::ptrdiff_t>(kept));
    }

    Learner learner(shape_, parameters_);
    const auto rate = static_cast<float>(plan_.rate * (1 - (round_ - 0.5) / plan_.rounds));
    const std::size_t steps = uses_of_a_sample * positions / Learner::batch_size + 1;
    double error = 0;
    for (std::size_t step = 0; step < steps; ++step) {
      error += learner.step(samples_, random, rate);
    }
    return error / static_cast<double>(steps);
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
