// Minesweeper whose mines come from a linear congruential generator: its fields, the search for a
// position's seed, and players that work the seed out.
#pragma once

#include <gridwit/mines/play.hpp>
#include <gridwit/mines/seeded/candidates.hpp>
#include <gridwit/mines/seeded/fields.hpp>
#include <gridwit/mines/seeded/hybrid_player.hpp>
#include <gridwit/mines/seeded/joined_player.hpp>
#include <gridwit/mines/seeded/rule.hpp>
#include <gridwit/mines/seeded/search.hpp>
#include <gridwit/mines/seeded/seed_player.hpp>
