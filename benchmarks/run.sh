#!/usr/bin/env bash
# Measures the figures of docs/benchmarks.md. `./dev bench` builds the programs and calls this with
# the parts to run, or with none for all. It goes on past a missed target, and then exits with 1.
set -uo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
PATH=$PWD/build/release/bin:$PWD/build/release/benchmarks:$PATH
cores=$(getconf _NPROCESSORS_ONLN)
status=0
solve='connect4 solve --no-book'

run() {
  printf '\n$ %s\n' "$*"
  "$@" || status=1
}

has_data() {
  [[ -d ${GRIDWIT_DATA:-} ]] || { echo "skipped: GRIDWIT_DATA names no folder of test sets" && false; }
}

part_search() {
  [[ -n ${SEARCH_PEER:-} ]] || { echo "skipped: SEARCH_PEER names no command" && return; }
  run search_peer depth "$SEARCH_PEER" --leaves zero
  run search_peer playouts "$SEARCH_PEER"
  run search_peer match "$SEARCH_PEER"
  run search_peer match "$SEARCH_PEER" --leaves zero
  run search_peer match "$SEARCH_PEER" --search monte-carlo --games 600
  [[ -n ${SEARCH_RANDOM_PEER:-} ]] || return
  run search_peer depth "$SEARCH_RANDOM_PEER"
  run search_peer match "$SEARCH_RANDOM_PEER"
}

part_othello() {
  local bot=build/release/submissions/codingame-othello compiler level
  local turn=(1 8 .00000.. ..0110.. 00001111 .101111. 110110.. 110.1111 1000000. 0....000
    11 g1 a2 b2 g2 g5 d6 h7 b8 c8 d8 e8)
  run othello_perft
  ! has_data || run othello_endgames "$GRIDWIT_DATA"/othello/*.obf
  for compiler in "${CXX:-c++}" g++-11; do
    for level in -O2 -O0; do
      run "$compiler" -std=c++20 $level -pthread "$bot.cpp" -o "$bot"
      for _ in {1..5}; do printf '%s\n' "${turn[@]}" | cpu_seconds "$bot"; done |
        sort -n | sed -n '1s/$/ s to solve an endgame, the least of five/p' || status=1
    done
  done
  run codingame_judge othello -- "$bot" # The last that was built is the judge's own.
}

part_ultimate() {
  local bot=build/release/submissions/codingame-ultimate-tic-tac-toe compiler level
  local turn=('4 4' 8 '3 '{3,4,5} '4 '{3,5} '5 '{3,4,5}) counted=build/release/benchmarks/counted
  # The same bot with a count of playouts in place of its clock.
  sed 's/\.time = time - judge.elapsed()/.work = 500000/' "$bot.cpp" >"$counted.cpp"
  run grep -c 'work = 500000' "$counted.cpp"
  for compiler in "${CXX:-c++}" g++-11; do
    for level in -O2 -O0; do
      run "$compiler" -std=c++20 $level -pthread "$counted.cpp" -o "$counted"
      for _ in {1..5}; do printf '%s\n' "${turn[@]}" | cpu_seconds "$counted"; done |
        sort -n | sed -n '1s/$/ s for 500,000 playouts, the least of five/p' || status=1
    done
  done
  run g++-11 -std=c++20 -pthread "$bot.cpp" -o "$bot"
  run codingame_judge ultimate -- "$bot"
}

# Solves the empty board of size $1, with further options, and checks its published score.
empty_board() {
  local -A scores=([6x7]=1 [7x7]=0 [8x6]=-1 [6x8]=-1 [9x5]=3 [9x6]=-2 [7x8]=1 [8x7]=2 [8x8]=-2)
  run connect4_solver --set - "$solve --size $*" <<<"- ${scores[$1]}"
}

part_solver() {
  local size peers=() sets=${GRIDWIT_DATA:-}/connect4/7x6
  [[ -z ${CONNECT4_PEERS:-} ]] || IFS=';' read -ra peers <<<"$CONNECT4_PEERS"
  run connect4_solver --set - "$solve" "${peers[@]:0:1}" <<<'- 1'
  for size in 6x7 7x7 8x6; do empty_board $size; done
  has_data || return
  run connect4_solver --set "$sets/middle-medium.txt" "$solve" "${peers[@]}"
  run connect4_solver --set "$sets/begin-medium.txt" --first 100 --turn 20 \
    "$solve" "${peers[@]}"
  run connect4_solver --set "$sets/begin-hard.txt" --first 30 --turn 5 \
    "$solve" "${peers[@]:0:1}"
  run connect4_solver --set "$sets/begin-hard.txt" --first 100 --turn 5 \
    "$solve --threads 2" "$solve"
}

# Not among all the parts, as each board may take half an hour.
part_largest() {
  local size
  for size in ${BOARDS:-7x8 8x7}; do
    empty_board "$size" --threads 2 --table 8192 --time 1800
  done
}

part_scores() {
  local size set count
  for size in 4x4 5x4 6x4 7x4 4x5 5x5 6x5 7x5 4x6 5x6 6x6; do
    run connect4 solve --size "$size" -
  done
  run connect4 count --plies 12
  run connect4 count --size 5x4 --plies 20
  has_data || return
  for set in "$GRIDWIT_DATA"/connect4/7x6/*.txt; do
    run connect4_solver --set "$set" "$solve"
  done
  for size in 9x5 10x6; do
    for set in "$GRIDWIT_DATA/connect4/$size"/*.txt; do
      case $set in
        */9x5/opening_L3.txt) count=3 ;;
        */10x6/opening_L2.txt) count=100 ;;
        *) count=1000 ;;
      esac
      run connect4_solver --set "$set" --first $count "connect4 solve --size $size --first-column 0"
    done
  done
}

part_book() {
  run connect4_book time
  run connect4_book check --from 6
}

part_engine() {
  local rival set
  run connect4_arena speed
  run connect4_arena deadline learned
  run connect4_arena deadline learned,threads=2
  run connect4_arena match learned baseline --clock cpu --games 400
  run connect4_arena match learned baseline --clock cpu --games 220 --random-moves 2
  if [[ -n ${BASELINE:-} ]]; then
    rival="command=$BASELINE/build/release/bin/connect4 move --size 9x8 --time 0.05"
    run connect4_arena match large "$rival" --games 400
    run connect4_arena match large "$rival" --games 400 --random-moves 2
  fi
  run connect4_arena match large mcts --clock cpu --games 200
  for rival in baseline,depth=8 random; do
    run connect4_arena match learned "$rival" --clock cpu --games 100
  done
  has_data || return
  for set in begin-medium begin-hard; do
    run connect4_arena accuracy --clock cpu "$GRIDWIT_DATA/connect4/7x6/$set.txt"
  done
}

part_levels() {
  local size
  for size in 7x6 9x8; do
    run connect4_levels --size $size --to 8 --games 2000
    run connect4_levels --size $size --from 9 --to 9 --games 400
    run connect4_levels --size $size --from 10 --games 100
  done
}

# simulate SIZE MINES RULE GAMES SEED [OPTION...]
simulate() {
  run minesweeper simulate --size "$1" --mines "$2" --rule "$3" --games "$4" --seed "$5" "${@:6}" \
    --threads "$cores"
}

part_mines() {
  run mines_speed games --effort fast ${MINES_FAST_PEER:+--peer "$MINES_FAST_PEER"}
  run mines_speed games --effort best ${MINES_BEST_PEER:+--peer "$MINES_BEST_PEER"}
  run mines_speed tangles --count 200
  run mines_speed tangles --size 100x100 --mines 2500 --count 5
  run mines_speed tangles --size 250x250 --mines 12500 --count 3
  run mines_speed reasons
  simulate 30x16 99 classic 300000 20261225
  simulate 30x16 99 modern 100000 20261226
  simulate 30x16 99 classic 300000 20261225 --effort fast
  simulate 16x16 40 classic 300000 20261227
  simulate 16x16 40 modern 300000 20261228
  simulate 9x9 10 classic 1000000 20261229
  simulate 9x9 10 modern 1000000 20261230
  has_data || return
  run mines_speed positions ${MINES_ODDS_PEER:+--peer "$MINES_ODDS_PEER"} \
    "$GRIDWIT_DATA"/minesweeper/*.mine
}

# Not among all the parts, as it takes an hour and a half of one core.
part_deep() {
  run mines_policies --effort deep --games 300000 --seed 20270101
  run mines_policies --effort deep --games 100000 --seed 20270102 --rule modern
}

part_fields() {
  local mines peer=${MINES_GENERATOR_PEER:-} printer=${MINES_FIELDS_PEER:-}
  for mines in 99 170 240; do
    run mines_fields speed --mines $mines ${peer:+--peer "${peer//MINES/$mines}"} \
      ${printer:+--peer-fields "${printer//MINES/$mines}"}
  done
  run mines_fields speed --size 100x100 --mines 2500 --count 100
  run mines_fields replay --mines 99 --count 4000
  run mines_fields replay --mines 170 --count 3000
  run mines_fields replay --mines 240 --count 3000
}

part_seeds() {
  local peer
  read -ra peer <<<"${LCG_PEER:-}"
  run lcg_solve -- "${peer[@]}"
  run lcg_questions
  run mines_seeded search --sample 64
  run mines_seeded joined
}

part_puzzles() {
  local player=build/release/submissions/crazy-minesweeper
  run mines_seeded contest
  run g++-11 -std=c++20 -O2 -static "$player.cpp" -o "$player"
  run mines_seeded bundle "$player"
  run codeabbey_games
}

# cpu_seconds COMMAND...
cpu_seconds() {
  local TIMEFORMAT='%U %S'
  { time "$@" >/dev/null 2>&1 || echo failed; } 2>&1 | awk '/failed/ { exit 1 } { print $1 + $2 }'
}

# The least of two times to compile a whole program. If BASELINE names another built checkout, the
# two take turns. compile_time NAME SOURCE BASELINE-SOURCE COMPILER [FLAG...]
compile_time() {
  local ours=() theirs=()
  for _ in 1 2; do
    ours+=("$(cpu_seconds "${@:4}" -std=c++20 -Iinclude -c -o /dev/null "$2")") || status=1
    [[ -z ${BASELINE:-} ]] ||
      theirs+=("$(cpu_seconds "${@:4}" -std=c++20 -I"$BASELINE/include" -c -o /dev/null "$3")") || status=1
  done
  least() { printf '%s\n' "$@" | sort -n | head -1; }
  awk -v name="$1" -v ours="$(least "${ours[@]}")" -v theirs="$(least "${theirs[@]}")" 'BEGIN {
    printf "%s: %.1f s", name, ours
    if (theirs > 0) printf "; the baseline takes %.1f s, %.2f times as long", theirs, theirs / ours
    print "" }'
}

part_compile() {
  local source bundle=build/release/submissions/codingame-connect4.cpp
  awk '/^```$/ { inside = 0 } inside; /^```cpp$/ { inside = ++blocks == 2 }' README.md >build/release/readme.cpp
  for source in build/release/readme.cpp tests/project/small_programs/*.cpp; do
    compile_time "${source##*/}" "$source" "$source" "${CXX:-c++}" -O2
  done
  compile_time "the CodinGame bundle" "$bundle" "${BASELINE:-}/$bundle" g++-11
}

# The solver under Node and without optimisation, each beside a plain native build.
part_builds() {
  local source=benchmarks/connect4_plain.cpp program=build/release/benchmarks/connect4_plain
  local set=${GRIDWIT_DATA:-}/connect4/7x6/middle-medium.txt
  has_data || return
  run "${CXX:-c++}" -std=c++20 -O0 -Iinclude "$source" -o "$program-O0"
  run connect4_solver --set "$set" --first 100 connect4_plain "$program-O0"
  command -v em++ >/dev/null || { echo "skipped: em++ is not on the PATH" && return; }
  run em++ -std=c++20 -O2 -DNDEBUG -msimd128 -Iinclude -c "$source" -o "$program.o"
  run em++ -O1 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB -sNODERAWFS "$program.o" -o "$program.js"
  run connect4_solver --set "$set" connect4_plain "node $program.js"
}

all=(search othello ultimate solver scores book engine levels mines fields seeds puzzles compile builds)
(($# > 0)) || set -- "${all[@]}"
for part; do
  declare -F "part_$part" >/dev/null || { echo "dev: the parts are ${all[*]} largest deep" >&2 && exit 2; }
done
for part; do
  printf '\n==== %s\n' "$part"
  "part_$part"
done
exit $status
