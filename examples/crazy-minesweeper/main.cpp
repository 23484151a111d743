// crazy-minesweeper: plays Baekjoon 23617 on stdin and stdout.
#include "contestant.hpp"
#include "one_game.hpp"

int main() { return gridwit::crazy::play_one_game<gridwit::crazy::Contestant>(); }
