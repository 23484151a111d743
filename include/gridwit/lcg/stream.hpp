// A generator chosen at run time, in motion: the counterpart of `Engine` that also makes draws.
#pragma once

#include <cstdint>
#include <gridwit/core/error.hpp>
#include <gridwit/lcg/detail/platforms.hpp>
#include <gridwit/lcg/draw.hpp>
#include <gridwit/lcg/generator.hpp>
#include <gridwit/lcg/value.hpp>
#include <string>

namespace gridwit::lcg {

class Stream {
 public:
  /// Starts at `state` mod m. Throws `InputError` if the generator's parts do not go together.
  Stream(const Generator& generator, State state)
      : generator_(generator),
        sampler_(detail::sampler_for(generator, raw)),
        state_(generator.modulus().reduce(state)) {}

  /// Starts as the platform's seeding call would.
  [[nodiscard]] static Stream seeded(const Generator& generator, Seed seed) {
    return {generator, generator.state_of(seed)};
  }

  [[nodiscard]] const Generator& generator() const noexcept { return generator_; }
  [[nodiscard]] State state() const noexcept { return state_; }

  /// Makes one draw. Throws `InputError` if the generator has no such draw.
  Value next(Draw draw = raw) {
    if (draw != sampler_.draw) {
      sampler_ = detail::SamplerMaker(generator_, draw).make();
    }
    return sampler_.value_of(sampler_.next_rank(state_));
  }

  /// Jumps ahead by steps of the generator. O(log steps).
  void discard(std::uint64_t steps) noexcept { state_ = generator_.recurrence.jump(steps)(state_); }

  /// Jumps back. O(log steps). Throws `InputError` if the multiplier has no inverse.
  void step_back(std::uint64_t steps = 1) {
    const auto back = generator_.recurrence.inverse();
    if (!back) {
      throw InputError(std::string(generator_.name) +
                       " cannot step back: its multiplier shares a factor with its modulus");
    }
    state_ = back->jump(steps)(state_);
  }

 private:
  Generator generator_;
  detail::Sampler sampler_;  // That of the last draw, which is likely to be the next one too.
  State state_;
};

}  // namespace gridwit::lcg
