# One libFuzzer program holds every target. Each has a first input, seeds/NAME, and a short test.

set(examples ${PROJECT_SOURCE_DIR}/examples)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(fuzz_targets OBJECT EXCLUDE_FROM_ALL ${sources})
target_include_directories(fuzz_targets PUBLIC .. ${examples})
target_link_libraries(fuzz_targets PUBLIC gridwit::gridwit)
gridwit_compile_as_one(fuzz_targets)

if(NOT (CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND GRIDWIT_SANITIZE MATCHES "address"))
  return()
endif()

# The programs' parsers are compiled again, so that the fuzzer sees their coverage.
add_executable(fuzzer
  ${examples}/codeabbey-connect4/protocol.cpp
  ${examples}/codeabbey-connect4/token.cpp
  ${examples}/codeabbey-connect4/url.cpp
  ${examples}/codeabbey-connect4-referee/referee.cpp
  ${examples}/common/options.cpp
  ${examples}/connect4/input.cpp)
target_link_libraries(fuzzer PRIVATE fuzz_targets)
target_compile_options(fuzz_targets PUBLIC -fsanitize=fuzzer-no-link)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
gridwit_compile_as_one(fuzzer)

file(GLOB seeds CONFIGURE_DEPENDS seeds/*)
foreach(seed IN LISTS seeds)
  cmake_path(GET seed FILENAME name)
  add_test(NAME fuzz_${name} COMMAND fuzzer --target=${name} -seed=1 -runs=10000
           -seed_inputs=${seed} -dict=${CMAKE_CURRENT_SOURCE_DIR}/words.dict)
endforeach()
