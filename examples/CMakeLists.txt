# Each folder with a main.cpp is the program of that name. Its other sources make a library, which
# its tests, benchmarks and other programs link instead of compiling them again.

add_custom_target(programs)
foreach(name IN LISTS gridwit_examples)
  file(GLOB files CONFIGURE_DEPENDS ${name}/*.cpp ${name}/*.hpp)
  gridwit_examples_used(used ${files})
  list(REMOVE_ITEM used example_${name})

  set(sources ${files})
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  if(sources)
    add_library(example_${name} STATIC ${sources})
    gridwit_compile_as_one(example_${name})
    set(scope PUBLIC)
  else()
    add_library(example_${name} INTERFACE)
    set(scope INTERFACE)
  endif()
  target_include_directories(example_${name} ${scope} ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(example_${name} ${scope} gridwit::gridwit ${used})
  # The library's own tests take the vector kernels through the sanitizers. Doing so again for each
  # program would take minutes, so the programs take the portable code through instead.
  if(GRIDWIT_SANITIZE AND NOT name STREQUAL "common")
    target_compile_definitions(example_${name} ${scope} GRIDWIT_PORTABLE GRIDWIT_NO_INT128)
  endif()

  if(${CMAKE_CURRENT_SOURCE_DIR}/${name}/main.cpp IN_LIST files)
    add_executable(${name} ${name}/main.cpp)
    target_link_libraries(${name} PRIVATE example_${name})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    add_dependencies(programs ${name})
    if(GRIDWIT_INSTALL)
      install(TARGETS ${name})
    endif()
  endif()
endforeach()

# Bundles a program for its judge; the other arguments go to gridwit_bundle.
function(gridwit_add_submission name)
  if(TARGET ${name})
    file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
    # main.cpp goes first, as it may open with a pragma for the whole file.
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    gridwit_bundle(${name}-bundle
      SOURCES ${CMAKE_CURRENT_SOURCE_DIR}/${name}/main.cpp ${sources}
      INCLUDE_DIRECTORIES .
      OUTPUT ${PROJECT_BINARY_DIR}/submissions/${name}.cpp
      ${ARGN})
    add_dependencies(submissions ${name}-bundle)
  endif()
endfunction()

add_custom_target(submissions)
gridwit_add_submission(crazy-minesweeper MAX_BYTES 512000)
gridwit_add_submission(codingame-connect4 MAX_BYTES 100000 MINIFY)
