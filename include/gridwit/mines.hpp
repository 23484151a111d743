// Minesweeper: positions, exact probabilities and their reasons, no-guess fields, a player and a
// referee.
//
// Two headers are left out: mines/count.hpp needs Boost, and mines/seeded.hpp needs gridwit/lcg.
#pragma once

#include <gridwit/mines/any_board.hpp>
#include <gridwit/mines/constraint.hpp>
#include <gridwit/mines/effort.hpp>
#include <gridwit/mines/explain.hpp>
#include <gridwit/mines/field.hpp>
#include <gridwit/mines/field_file.hpp>
#include <gridwit/mines/field_text.hpp>
#include <gridwit/mines/game.hpp>
#include <gridwit/mines/grid.hpp>
#include <gridwit/mines/logic.hpp>
#include <gridwit/mines/measures.hpp>
#include <gridwit/mines/move.hpp>
#include <gridwit/mines/no_guess.hpp>
#include <gridwit/mines/outcomes.hpp>
#include <gridwit/mines/play.hpp>
#include <gridwit/mines/player.hpp>
#include <gridwit/mines/player_like.hpp>
#include <gridwit/mines/position_file.hpp>
#include <gridwit/mines/position_formats.hpp>
#include <gridwit/mines/probabilities.hpp>
#include <gridwit/mines/reason.hpp>
#include <gridwit/mines/refine.hpp>
#include <gridwit/mines/rules.hpp>
#include <gridwit/mines/sample.hpp>
#include <gridwit/mines/simulate.hpp>
#include <gridwit/mines/view.hpp>
