# One libFuzzer program holds every target. Each has a first input, seeds/NAME, and a short test.
# clang refuses the precompiled headers here, since they are built without the fuzzer's flag.

add_library(fuzz_targets OBJECT EXCLUDE_FROM_ALL
  connect4.cpp lcg.cpp main.cpp mines.cpp options.cpp protocols.cpp)
target_include_directories(fuzz_targets PUBLIC ..)
target_link_libraries(fuzz_targets PUBLIC example_base)

if(NOT (CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND GRIDWIT_SANITIZE MATCHES "address"))
  return()
endif()

# The programs' parsers are compiled again, so that the fuzzer sees their coverage.
set(examples ${PROJECT_SOURCE_DIR}/examples)
add_executable(fuzzer
  ${examples}/codeabbey-connect4/compression.cpp
  ${examples}/codeabbey-connect4/markup.cpp
  ${examples}/codeabbey-connect4/protocol.cpp
  ${examples}/codeabbey-connect4/token.cpp
  ${examples}/codeabbey-connect4/url.cpp
  ${examples}/codeabbey-connect4-referee/referee.cpp
  ${examples}/common/options.cpp
  ${examples}/connect4/input.cpp)
target_link_libraries(fuzzer PRIVATE fuzz_targets)
target_compile_options(fuzz_targets PUBLIC -fsanitize=fuzzer-no-link)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)

# In so short a run, libFuzzer's entropic schedule would take most of the time.
foreach(name book_file codeabbey_messages codingame_turns compressed_reply judge_lines mbf_file
             mine_file move_string options othello_turns picture positions state_line ultimate_turns
             values)
  add_test(NAME fuzz_${name} COMMAND fuzzer --target=${name} -seed=1 -runs=10000 -entropic=0
           -seed_inputs=${CMAKE_CURRENT_SOURCE_DIR}/seeds/${name}
           -dict=${CMAKE_CURRENT_SOURCE_DIR}/words.dict)
endforeach()
