// Connect four on any board: positions, an exact solver and a timed engine. Learned weights are
// large, so each size's header in connect4/weights/ is left for its users to include.
#pragma once

#include <gridwit/connect4/any_line.hpp>
#include <gridwit/connect4/count.hpp>
#include <gridwit/connect4/engine.hpp>
#include <gridwit/connect4/evaluation.hpp>
#include <gridwit/connect4/geometry.hpp>
#include <gridwit/connect4/notation.hpp>
#include <gridwit/connect4/position.hpp>
#include <gridwit/connect4/score.hpp>
#include <gridwit/connect4/solver.hpp>
#include <gridwit/connect4/threat_evaluation.hpp>
#include <gridwit/connect4/threats.hpp>
