set(GRIDWIT_DATA "$ENV{GRIDWIT_DATA}" CACHE PATH
    "A folder of reference data; the tests that need it are skipped without it")

find_package(doctest QUIET)
if(NOT doctest_FOUND)
  message(WARNING "doctest was not found (Debian: doctest-dev), so the tests are left out.")
  return()
endif()
include(${doctest_DIR}/doctest.cmake)
include(support/Testing.cmake)

# ---- The library ----

gridwit_add_tests(core
  SOURCES detail_test.cpp simd_test.cpp text_test.cpp)
gridwit_add_tests(bitboard
  SOURCES bitboard_test.cpp bits_test.cpp geometry_test.cpp picture_test.cpp)
gridwit_add_tests(search
  SOURCES alpha_beta_test.cpp monte_carlo_test.cpp)
gridwit_add_tests(search/matches
  SOURCES check_test.cpp elo_test.cpp match_test.cpp perft_test.cpp)
gridwit_add_tests(connect4
  SOURCES position_test.cpp solver_test.cpp)
gridwit_add_tests(connect4/any_size
  SOURCES any_size_test.cpp book_test.cpp levels_test.cpp review_test.cpp
  LINKS example_connect4)  # For its instantiations.
gridwit_add_tests(connect4/engine
  SOURCES engine_test.cpp network_test.cpp)
gridwit_add_tests(connect4/reader
  SOURCES reader_test.cpp
  LINKS example_connect4)  # For its instantiation.
gridwit_add_tests(connect4/threads
  SOURCES solver_test.cpp)
gridwit_add_tests(lcg UNITY
  SOURCES arithmetic_test.cpp gaps_test.cpp hard_cases_test.cpp identify_test.cpp idioms_test.cpp
          parse_test.cpp platforms_test.cpp real_draws_test.cpp redraw_test.cpp reseeded_test.cpp
          solve_test.cpp stages_test.cpp when_test.cpp)
gridwit_add_tests(lcg/wide
  SOURCES wide_test.cpp)
gridwit_add_test_without_exceptions(lcg "no bad text aborts a program without exceptions")
gridwit_add_tests(mines UNITY
  SOURCES any_board_test.cpp detail_test.cpp explain_test.cpp formats_test.cpp game_test.cpp
          guess_test.cpp no_guess_test.cpp player_test.cpp probabilities_test.cpp simulate_test.cpp)
gridwit_add_test_without_exceptions(mines "a program without exceptions survives bad input")
gridwit_add_tests(mines/seeded UNITY
  SOURCES candidates_test.cpp fields_test.cpp players_test.cpp search_test.cpp)

# connect4/threads/solver_test.cpp has one solver only, and keeps the check.
gridwit_omit_pointer_overflow_check(
  connect4/any_size/any_size_test.cpp connect4/engine/engine_test.cpp connect4/solver_test.cpp)

# Every file that has cases in the suite "threads", for the thread sanitizer.
add_executable(thread_tests EXCLUDE_FROM_ALL
  connect4/engine/engine_test.cpp
  connect4/threads/solver_test.cpp
  lcg/solve_test.cpp
  mines/seeded/search_test.cpp
  mines/simulate_test.cpp
  search/alpha_beta_test.cpp
  search/matches/match_test.cpp
  search/monte_carlo_test.cpp)
target_link_libraries(thread_tests PRIVATE test_support)
set_target_properties(thread_tests PROPERTIES EXPORT_COMPILE_COMMANDS OFF)  # Lint each file once.
gridwit_use_precompiled_headers(thread_tests)
if(GRIDWIT_SANITIZE STREQUAL "thread")
  set_target_properties(thread_tests PROPERTIES EXCLUDE_FROM_ALL OFF)
  add_test(NAME threads COMMAND thread_tests --test-suite=threads)
  set_tests_properties(threads PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900)
endif()

# ---- The programs ----

gridwit_add_tests(examples/common
  SOURCES files_test.cpp options_test.cpp process_test.cpp terminal_test.cpp)
gridwit_add_tests(examples/connect4
  SOURCES book_test.cpp program_test.cpp
  LINKS example_connect4
  RUNS connect4)
gridwit_add_tests(examples/codeabbey-connect4
  SOURCES game_test.cpp http_client_test.cpp programs_test.cpp protocol_test.cpp referee_test.cpp
  LINKS example_codeabbey-connect4 example_codeabbey-connect4-referee
  RUNS codeabbey-connect4 codeabbey-connect4-referee)
gridwit_add_tests(examples/codingame-connect4
  SOURCES bot_test.cpp
  LINKS example_kernels
  RUNS codingame-connect4)
gridwit_add_tests(examples/codingame-othello
  SOURCES bot_test.cpp
  RUNS codingame-othello benchmark_othello_endgames)
gridwit_add_tests(examples/codingame-ultimate-tic-tac-toe
  SOURCES bot_test.cpp
  RUNS codingame-ultimate-tic-tac-toe)
gridwit_add_tests(examples/minesweeper
  SOURCES program_test.cpp seeded_test.cpp
  LINKS example_kernels
  RUNS minesweeper crazy-minesweeper-judge)
gridwit_add_tests(examples/crazy-minesweeper
  SOURCES contestants_test.cpp programs_test.cpp protocol_test.cpp
  LINKS example_kernels
  RUNS crazy-minesweeper crazy-minesweeper-judge)
gridwit_add_tests(examples/lcg
  SOURCES lcg_test.cpp
  RUNS lcg)

# ---- The benchmarks ----

gridwit_add_tests(benchmarks/codingame
  SOURCES judge_test.cpp
  RUNS benchmark_codingame_judge)
gridwit_add_tests(benchmarks/connect4
  SOURCES arena_test.cpp trainer_test.cpp
  RUNS benchmark_connect4_arena benchmark_connect4_trainer connect4)
gridwit_add_tests(benchmarks/mines
  SOURCES trainer_test.cpp
  RUNS benchmark_mines_train)

add_subdirectory(fuzz)

# These run compilers and CMake, so a sanitizer or an emulator would add nothing to them.
if(NOT GRIDWIT_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
  add_subdirectory(project)
endif()
