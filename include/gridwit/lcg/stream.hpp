// A generator chosen at run time, in motion: the counterpart of `Engine` that also makes draws.
#pragma once

#include <cstdint>
#include <gridwit/core/error.hpp>
#include <gridwit/core/expected.hpp>
#include <gridwit/lcg/detail/draws/platforms.hpp>
#include <gridwit/lcg/draw.hpp>
#include <gridwit/lcg/generator.hpp>
#include <gridwit/lcg/value.hpp>

namespace gridwit::lcg {

class Stream {
 public:
  /// Starts at `state` mod m. Throws `InputError` if the generator's parts do not go together.
  Stream(const Generator& generator, State state)
      : generator_(generator),
        sampler_(checked_raw_sampler(generator)),
        state_(generator.modulus().reduce(state)) {}

  /// Starts as the platform's seeding call would.
  [[nodiscard]] static Stream seeded(const Generator& generator, Seed seed) {
    return {generator, generator.state_of(seed)};
  }

  [[nodiscard]] const Generator& generator() const noexcept { return generator_; }
  /// Where it stands now. `Stream(generator(), state())` goes on with the same draws.
  [[nodiscard]] State state() const noexcept { return state_; }

  /// Makes one draw. Throws `InputError` if the generator has no such draw.
  Value next(Draw draw = raw) {
    if (draw != sampler_.draw) {
      sampler_ = detail::sampler_for(generator_, draw);
    }
    return sampler_.value_of(sampler_.next_rank(state_));
  }

  /// The same, but it returns the error, and then does not move.
  Expected<Value> try_next(Draw draw = raw) {
    if (const auto error = detail::draw_error(generator_, draw)) {
      return *error;
    }
    return next(draw);
  }

  /// Jumps ahead by steps of the generator. O(log steps).
  void discard(std::uint64_t steps) noexcept { state_ = generator_.recurrence.jump(steps)(state_); }

  /// Jumps back. O(log steps). Throws `InputError` if the multiplier has no inverse.
  void step_back(std::uint64_t steps = 1) {
    const auto back = generator_.recurrence.inverse();
    if (!back) {
      gridwit::detail::refuse(generator_.name,
                              " cannot step back: its multiplier shares a factor with its modulus");
    }
    state_ = back->jump(steps)(state_);
  }

 private:
  static detail::Sampler checked_raw_sampler(const Generator& generator) {
    detail::check(generator);
    return detail::plain_sampler(generator, raw, detail::output_field(generator));
  }

  Generator generator_;
  detail::Sampler sampler_;  // That of the last draw, which is likely to be the next one too.
  State state_;
};

}  // namespace gridwit::lcg
