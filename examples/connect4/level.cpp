#include "connect4/level.hpp"

template gridwit::connect4::Reply gridwit::connect4::move_at_level(const four::AnyPosition&,
                                                                   const LevelOptions&);

namespace four {

connect4::LevelOptions level_of(const cli::Arguments& arguments, std::uint64_t default_seed) {
  if (arguments.has("--seed") && !arguments.has("--level")) {
    throw cli::UsageError("--seed needs --level");
  }
  return {
      .level = arguments.integer("--level", 1, connect4::max_level).value_or(connect4::max_level),
      .seed = arguments.integer<std::uint64_t>("--seed").value_or(default_seed)};
}

}  // namespace four
