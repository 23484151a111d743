# Each folder that holds *_test.cpp files is one doctest program: tests/examples/lcg/ is the target
# test_examples_lcg and the CTest test examples_lcg.

set(GRIDWIT_DATA "$ENV{GRIDWIT_DATA}" CACHE PATH
    "A folder of reference data; the tests that need it are skipped without it")

find_package(doctest QUIET)
if(NOT doctest_FOUND)
  message(WARNING "doctest was not found (Debian: doctest-dev), so the tests are left out.")
  return()
endif()

add_library(test_support STATIC support/main.cpp)
set_target_properties(test_support PROPERTIES EXPORT_COMPILE_COMMANDS OFF)  # Not ours to lint.
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC doctest::doctest example_common)
target_compile_definitions(test_support PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)

# The test programs that hold a suite "threads": all that the thread sanitizer needs built.
add_custom_target(thread_tests)

# Tests start the programs by name. Those for another processor each get a script that emulates it.
set(programs ${PROJECT_BINARY_DIR}/bin)
if(CMAKE_CROSSCOMPILING_EMULATOR)
  list(JOIN CMAKE_CROSSCOMPILING_EMULATOR " " emulator)
  foreach(program IN LISTS gridwit_examples)
    file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/emulated/${program}
      CONTENT "#!/bin/sh\nexec ${emulator} '${programs}/${program}' \"$@\"\n"
      FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
  endforeach()
  set(programs ${PROJECT_BINARY_DIR}/emulated)
endif()

# Some tests ask for more memory than there is, and want the error that a user would get.
set(test_environment "GRIDWIT_BIN=${programs}" "GRIDWIT_DATA=${GRIDWIT_DATA}"
    "ASAN_OPTIONS=allocator_may_return_null=1")

function(gridwit_test_program target)
  gridwit_examples_used(used ${ARGN})
  add_executable(${target} ${ARGN})
  target_link_libraries(${target} PRIVATE test_support ${used})
  gridwit_compile_as_one(${target})
endfunction()

include(Lint.cmake)

function(gridwit_add_tests folder)
  string(REPLACE "/" "_" name ${folder})
  set(target test_${name})
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  gridwit_test_program(${target} ${sources})
  gridwit_lint_with_other_tests(${target} ${sources})
  foreach(program IN LISTS gridwit_examples)  # The folder's program, and its judge or referee.
    if(TARGET ${program} AND "examples/${program}" MATCHES "^${folder}")
      add_dependencies(${target} ${program})
    endif()
  endforeach()

  set(command ${target})
  if(GRIDWIT_SANITIZE STREQUAL "thread")
    set(threaded)
    foreach(source IN LISTS sources)
      file(STRINGS ${source} lines REGEX "(test_suite|TEST_SUITE[_A-Z]*)\\(\"threads\"\\)")
      string(APPEND threaded "${lines}")
    endforeach()
    if(NOT threaded)
      return()
    endif()
    add_dependencies(thread_tests ${target})
    list(APPEND command --test-suite=threads)
  endif()

  add_test(NAME ${name} COMMAND ${command})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600 ENVIRONMENT "${test_environment}")
endfunction()

file(GLOB_RECURSE folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
list(TRANSFORM folders REPLACE "/[^/]*$" "")
list(REMOVE_DUPLICATES folders)
list(REMOVE_ITEM folders project)
foreach(folder IN LISTS folders)
  gridwit_add_tests(${folder})
endforeach()

gridwit_write_lint_unit()

add_subdirectory(fuzz)

# These run compilers and CMake, so a sanitizer or an emulator would add nothing to them.
if(NOT GRIDWIT_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
  add_subdirectory(project)
endif()
