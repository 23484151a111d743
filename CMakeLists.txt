cmake_minimum_required(VERSION 3.21)

project(gridwit
  DESCRIPTION "Header-only game AI: connect four, minesweeper, LCG seed inversion, bitboards"
  LANGUAGES CXX)

# project(VERSION) would also give our version to a parent project that has none of its own.
file(STRINGS include/gridwit/version.hpp version_line REGEX " version = ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" PROJECT_VERSION "${version_line}")

option(GRIDWIT_BUILD_EXAMPLES "Build the programs and the contest bundles" ${PROJECT_IS_TOP_LEVEL})
option(GRIDWIT_BUILD_TESTS "Build the tests, and the programs they run" ${GRIDWIT_BUILD_EXAMPLES})
option(GRIDWIT_BUILD_BENCHMARKS "Build the benchmarks" ${GRIDWIT_BUILD_EXAMPLES})
option(GRIDWIT_INSTALL "Install the headers and the package files" ${PROJECT_IS_TOP_LEVEL})

add_library(gridwit INTERFACE)
add_library(gridwit::gridwit ALIAS gridwit)
target_compile_features(gridwit INTERFACE cxx_std_20)
target_include_directories(gridwit INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)

if(PROJECT_IS_TOP_LEVEL)
  find_package(Boost 1.74 QUIET CONFIG)
endif()
include(cmake/GridwitDependencies.cmake)
target_link_libraries(gridwit INTERFACE Threads::Threads $<BUILD_INTERFACE:gridwit::boost>)

include(cmake/GridwitBundle.cmake)

if(GRIDWIT_INSTALL)
  include(cmake/Install.cmake)
  if(PROJECT_IS_TOP_LEVEL)
    include(cmake/Package.cmake)
  endif()
endif()

if(GRIDWIT_BUILD_EXAMPLES OR GRIDWIT_BUILD_TESTS OR GRIDWIT_BUILD_BENCHMARKS)
  include(cmake/Programs.cmake)
  add_subdirectory(examples)
endif()
if(GRIDWIT_BUILD_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
if(GRIDWIT_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
