# gridwit_add_benchmark(NAME [LIBRARY...]): the target benchmark_NAME, which makes the program
# benchmarks/NAME of the build folder from NAME.cpp.
add_custom_target(benchmarks)
function(gridwit_add_benchmark name)
  set(target benchmark_${name})
  add_executable(${target} ${name}.cpp)
  target_link_libraries(${target} PRIVATE example_common ${ARGN})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/tests)  # For reference/.
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name})
  gridwit_use_precompiled_headers(${target})
  add_dependencies(benchmarks ${target})
endfunction()

gridwit_add_benchmark(codeabbey_games)
gridwit_add_benchmark(codingame_judge)
gridwit_add_benchmark(connect4_arena)
gridwit_add_benchmark(connect4_plain)
gridwit_add_benchmark(connect4_solver)
gridwit_add_benchmark(connect4_trainer)
gridwit_add_benchmark(lcg_solve)
gridwit_add_benchmark(mines_seeded example_crazy-minesweeper-judge)
gridwit_add_benchmark(mines_speed)
gridwit_add_benchmark(mines_train)
gridwit_add_benchmark(othello_perft)
