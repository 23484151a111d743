# gridwit_bundle(NAME
#                SOURCES file...               the program's .cpp files
#                [OUTPUT file]                 NAME.cpp in the current build folder
#                [INCLUDE_DIRECTORIES dir...]  searched before gridwit's own
#                [MAX_BYTES n]                 the judge's limit; a larger bundle fails the build
#                [KEEP_INCLUDES pattern...]    includes that stay as they are: debug.h atcoder/*
#                [PRUNE]                       leave out what the program cannot reach
#                [COMPACT]                     leave out comments, indentation and blank lines
#                [MINIFY])                     also drop spaces, and shorten names by macros
#
# Adds the target NAME, built by default, which makes one source file that needs the standard
# library alone. It is made again whenever a file that went into it changes.

cmake_policy(PUSH)
cmake_policy(VERSION 3.21)

function(gridwit_bundle name)
  cmake_parse_arguments(PARSE_ARGV 1 arg
    "COMPACT;MINIFY;PRUNE" "OUTPUT;MAX_BYTES" "SOURCES;INCLUDE_DIRECTORIES;KEEP_INCLUDES")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "gridwit_bundle(${name}): unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  foreach(pattern IN LISTS arg_KEEP_INCLUDES)
    if(pattern MATCHES "^[A-Z_]+$")  # No header is named so, but a misspelt keyword is.
      message(FATAL_ERROR "gridwit_bundle(${name}): unknown argument: ${pattern}")
    endif()
  endforeach()
  if(NOT arg_SOURCES)
    message(FATAL_ERROR "gridwit_bundle(${name}): name the program's files after SOURCES")
  endif()
  if(NOT arg_OUTPUT)
    set(arg_OUTPUT ${name}.cpp)
  endif()
  cmake_path(ABSOLUTE_PATH arg_OUTPUT BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

  # The target's own folder alone: those of its dependencies hold the system's headers.
  get_target_property(library gridwit::gridwit INTERFACE_INCLUDE_DIRECTORIES)
  set(depfile "${CMAKE_CURRENT_BINARY_DIR}/${name}.d")
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/bundle.cmake")
  file(GLOB_RECURSE script_parts "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/bundle/*")
  # Given no compiler, the script looks for one whose programs run on this machine.
  set(host_compiler "")
  if(NOT CMAKE_CROSSCOMPILING)
    set(host_compiler "${CMAKE_CXX_COMPILER}")
  endif()
  add_custom_command(
    OUTPUT "${arg_OUTPUT}"
    COMMAND "${CMAKE_COMMAND}"
      "-DSOURCES=${arg_SOURCES}"
      "-DINCLUDE_DIRECTORIES=${arg_INCLUDE_DIRECTORIES};${library}"
      "-DOUTPUT=${arg_OUTPUT}"
      "-DMAX_BYTES=${arg_MAX_BYTES}"
      "-DCOMPACT=${arg_COMPACT}"
      "-DMINIFY=${arg_MINIFY}"
      "-DPRUNE=${arg_PRUNE}"
      "-DKEEP_INCLUDES=${arg_KEEP_INCLUDES}"
      "-DHOST_COMPILER=${host_compiler}"
      "-DCACHE_DIRECTORY=${CMAKE_BINARY_DIR}/CMakeFiles/gridwit"
      "-DDEPFILE=${depfile}"
      -P "${script}"
    DEPENDS ${arg_SOURCES} "${script}" ${script_parts}
    DEPFILE "${depfile}"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Bundling ${arg_OUTPUT}"
    VERBATIM)
  add_custom_target(${name} ALL DEPENDS "${arg_OUTPUT}")
endfunction()

cmake_policy(POP)
