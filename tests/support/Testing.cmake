# How a doctest program is built, and how its cases become CTest's tests.

add_library(test_support STATIC ${CMAKE_CURRENT_LIST_DIR}/main.cpp)
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(test_support PUBLIC doctest::doctest example_common)
target_compile_definitions(test_support PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)

# Tests start the programs by name, from this folder. If they are for another processor, it holds a
# script for each that emulates it.
if(CMAKE_CROSSCOMPILING_EMULATOR)
  set(program_folder ${PROJECT_BINARY_DIR}/emulated)
  list(JOIN CMAKE_CROSSCOMPILING_EMULATOR " " emulator)
  get_target_property(programs programs MANUALLY_ADDED_DEPENDENCIES)
  foreach(program IN LISTS programs)
    file(GENERATE OUTPUT ${program_folder}/${program}
      CONTENT "#!/bin/sh\nexec ${emulator} '$<TARGET_FILE:${program}>' \"$@\"\n"
      FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
  endforeach()
else()
  set(program_folder ${PROJECT_BINARY_DIR}/bin)
endif()

# CTest reads this file before it runs any test. See environment.hpp.
file(CONFIGURE OUTPUT environment.cmake @ONLY CONTENT [[
set(ENV{GRIDWIT_BIN} "@program_folder@")
set(ENV{GRIDWIT_DATA} "@GRIDWIT_DATA@")
]])
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES
  ${CMAKE_CURRENT_BINARY_DIR}/environment.cmake)

# gridwit_add_tests(FOLDER
#                   [UNITY]                   compile the files as one, as they call the same search
#                   SOURCES file...           in that folder of tests/
#                   [LINKS library...]
#                   [RUNS target...]          what the tests start; one that is not built is left out
#                   [PROPERTIES name value])  for CTest
#
# For the folder examples/lcg, adds the program test_examples_lcg. Each of its cases is a test of its
# own, "examples_lcg:NAME", so that CTest shows each as passed, failed or skipped.
function(gridwit_add_tests folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "UNITY" "" "SOURCES;LINKS;RUNS;PROPERTIES")
  string(REPLACE "/" "_" name ${folder})
  set(target test_${name})
  list(TRANSFORM arg_SOURCES PREPEND ${PROJECT_SOURCE_DIR}/tests/${folder}/)
  add_executable(${target} ${arg_SOURCES})
  target_link_libraries(${target} PRIVATE test_support ${arg_LINKS})
  gridwit_use_precompiled_headers(${target})
  # clang-tidy reads each file alone, as it does without the precompiled headers.
  if(arg_UNITY AND NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  endif()
  foreach(program IN LISTS arg_RUNS)
    if(TARGET ${program})
      add_dependencies(${target} ${program})
    endif()
  endforeach()

  # The thread sanitizer's build runs thread_tests alone.
  if(NOT GRIDWIT_SANITIZE STREQUAL "thread")
    doctest_discover_tests(${target} TEST_PREFIX ${name}: PROPERTIES
      SKIP_RETURN_CODE 77
      TIMEOUT 900
      # Some tests ask for more memory than there is, and want the error that a user would get.
      ENVIRONMENT ASAN_OPTIONS=allocator_may_return_null=1
      ${arg_PROPERTIES})
  endif()
endfunction()

# gridwit_add_test_without_exceptions(FOLDER SENTENCE): the test "FOLDER:SENTENCE", which is the
# program FOLDER/no_exceptions.cpp. It has a `main` of its own, since doctest's needs exceptions.
function(gridwit_add_test_without_exceptions folder sentence)
  set(target test_${folder}_no_exceptions)
  add_executable(${target} ${folder}/no_exceptions.cpp)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${target} PRIVATE gridwit::gridwit)
  target_compile_options(${target} PRIVATE -fno-exceptions)
  if(NOT GRIDWIT_SANITIZE STREQUAL "thread")
    add_test(NAME "${folder}:${sentence}" COMMAND ${target})
  endif()
endfunction()
