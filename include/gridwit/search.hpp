// Search for any two-player game: write the rules, and get a player.
#pragma once

#include <gridwit/core.hpp>
#include <gridwit/search/alpha_beta.hpp>
#include <gridwit/search/check.hpp>
#include <gridwit/search/game.hpp>
#include <gridwit/search/match.hpp>
#include <gridwit/search/monte_carlo.hpp>
#include <gridwit/search/perft.hpp>
