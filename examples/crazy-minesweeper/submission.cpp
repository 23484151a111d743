// The program that is bundled into one file for the judge, so it uses the standard library alone.
#include "one_game.hpp"
#include "small_contestant.hpp"

int main() { return gridwit::crazy::play_one_game<gridwit::crazy::SmallContestant>(); }
