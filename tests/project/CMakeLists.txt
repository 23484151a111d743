# Tests of the package and of the source tree itself.

# Baekjoon judges with GCC 11.
find_program(GRIDWIT_JUDGE_COMPILER g++-11 DOC "The compiler for the contest bundles' tests")
find_program(GRIDWIT_DPKG_DEB dpkg-deb)
find_package(Git QUIET)
find_package(PkgConfig QUIET)

gridwit_add_tests(project
  SOURCES bundler_test.cpp codingame_test.cpp concept_errors_test.cpp
          docs_test.cpp headers_test.cpp layers_test.cpp
          package_test.cpp pruned_programs_test.cpp pruning_test.cpp
          sources_test.cpp submissions_test.cpp
  RUNS programs submissions
  PROPERTIES COST 1)  # They take the longest, so they start first.
target_compile_definitions(test_project PRIVATE
  SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  BINARY_DIR="${PROJECT_BINARY_DIR}"
  CMAKE="${CMAKE_COMMAND}"
  CPACK="${CMAKE_CPACK_COMMAND}"
  DPKG_DEB="${GRIDWIT_DPKG_DEB}"
  GENERATOR="${CMAKE_GENERATOR}"
  COMPILER="${CMAKE_CXX_COMPILER}"
  JUDGE_COMPILER="${GRIDWIT_JUDGE_COMPILER}"
  GIT="${GIT_EXECUTABLE}"
  PKG_CONFIG="${PKG_CONFIG_EXECUTABLE}"
  HAS_BENCHMARKS=$<BOOL:${GRIDWIT_BUILD_BENCHMARKS}>
  THREAD_SOURCES="$<JOIN:$<TARGET_PROPERTY:thread_tests,SOURCES>, >")

# The tests compile these for themselves. The target is for clang-tidy.
add_library(small_programs OBJECT EXCLUDE_FROM_ALL
  small_programs/engine.cpp
  small_programs/lcg_solve.cpp
  small_programs/learned_engine.cpp
  small_programs/player.cpp
  small_programs/probabilities.cpp
  small_programs/solver.cpp)
target_link_libraries(small_programs PRIVATE gridwit::gridwit)

# Two units that each include every header must link, which finds any definition that lacks `inline`.
file(GLOB_RECURSE includes CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/include
     ${PROJECT_SOURCE_DIR}/include/*.hpp)
list(TRANSFORM includes REPLACE ".+" "#include <\\0>\n")
list(JOIN includes "" includes)
file(CONFIGURE OUTPUT all_headers.cpp CONTENT "${includes}\nint main() {}\n")
file(CONFIGURE OUTPUT all_headers_again.cpp CONTENT "${includes}")

add_library(headers_again OBJECT ${CMAKE_CURRENT_BINARY_DIR}/all_headers_again.cpp)
set_target_properties(headers_again PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_compile_options(headers_again PUBLIC -O0 -UNDEBUG)
target_link_libraries(headers_again PUBLIC gridwit::gridwit)
add_executable(headers_together ${CMAKE_CURRENT_BINARY_DIR}/all_headers.cpp)
target_link_libraries(headers_together PRIVATE headers_again)

# The bundler compiles this for itself. The target is for the warnings and clang-tidy.
add_library(bundle_pruner OBJECT ${PROJECT_SOURCE_DIR}/cmake/bundle/pruner/main.cpp)
target_link_libraries(bundle_pruner PRIVATE gridwit::gridwit)

# `./dev toolchain` compiles this for itself. The target is for clang-tidy.
add_library(tour OBJECT EXCLUDE_FROM_ALL ../portability/tour.cpp)
target_link_libraries(tour PRIVATE gridwit::gridwit)
