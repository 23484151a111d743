// The library's solver and engine for a size that is chosen at run time. Each is costly to compile,
// so all the programs share the instantiations in any_size.cpp.
#pragma once

#include <functional>
#include <gridwit/connect4/engine_options.hpp>
#include <gridwit/connect4/position.hpp>
#include <gridwit/connect4/reply.hpp>
#include <gridwit/connect4/solver.hpp>
#include <memory>

#include "connect4/any_position.hpp"

namespace four {

/// `BasicSolver`'s calls. Every position must be of the size that it was made for.
class AnySolver {
 public:
  virtual ~AnySolver() = default;

  virtual connect4::Solution solve(const AnyPosition&, const Limits&, connect4::Precision) = 0;
  virtual connect4::Analysis analyse(const AnyPosition&, const Limits&, connect4::Precision) = 0;
  virtual connect4::BestLine best_line(const AnyPosition&, const Limits&) = 0;
  virtual void clear() = 0;
};

/// `BasicEngine::search`.
using AnyEngine = std::function<connect4::Reply(const AnyPosition&, const Limits&)>;

/// 7x6, 9x7 and 9x8 get compile-time geometry, and an engine with a learned evaluation.
[[nodiscard]] std::unique_ptr<AnySolver> make_solver(const AnyGeometry& geometry,
                                                     const connect4::SolverOptions& options);
[[nodiscard]] AnyEngine make_engine(const AnyGeometry& geometry,
                                    const connect4::EngineOptions& options);

}  // namespace four
