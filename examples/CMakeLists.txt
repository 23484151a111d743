# Each folder is the program of that name. Its sources other than main.cpp make a library, which its
# tests, benchmarks and other programs link.

# What every example has: gridwit, and this folder for includes such as "common/options.hpp".
add_library(example_base INTERFACE)
target_include_directories(example_base INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(example_base INTERFACE gridwit::gridwit)

# The library's own tests take the vector kernels through the sanitizers. Doing so again for each
# program would take minutes, so the programs take the portable code through instead.
add_library(example_kernels INTERFACE)
if(GRIDWIT_SANITIZE)
  target_compile_definitions(example_kernels INTERFACE GRIDWIT_PORTABLE GRIDWIT_NO_INT128)
endif()

# gridwit_add_example_library(NAME SOURCES file... LINKS library...): the library example_NAME, from
# these files of the folder NAME.
function(gridwit_add_example_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINKS")
  list(TRANSFORM arg_SOURCES PREPEND ${name}/)
  add_library(example_${name} STATIC ${arg_SOURCES})
  target_link_libraries(example_${name} PUBLIC example_base ${arg_LINKS})
  gridwit_use_precompiled_headers(example_${name})
endfunction()

# gridwit_add_program(NAME LIBRARY...): the program bin/NAME, from NAME/main.cpp. It does without the
# precompiled headers, since main.cpp may open with a pragma that must come before them.
add_custom_target(programs)
function(gridwit_add_program name)
  add_executable(${name} ${name}/main.cpp)
  target_link_libraries(${name} PRIVATE ${ARGN})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  add_dependencies(programs ${name})
  if(GRIDWIT_INSTALL)
    install(TARGETS ${name})
  endif()
endfunction()

# gridwit_add_submission(NAME SOURCE ARGUMENT...): NAME/SOURCE, bundled for its judge as
# submissions/NAME.cpp. The arguments go to gridwit_bundle.
add_custom_target(submissions)
function(gridwit_add_submission name source)
  gridwit_bundle(${name}-bundle
    SOURCES ${CMAKE_CURRENT_SOURCE_DIR}/${name}/${source}
    INCLUDE_DIRECTORIES .
    OUTPUT ${PROJECT_BINARY_DIR}/submissions/${name}.cpp
    ${ARGN})
  add_dependencies(submissions ${name}-bundle)
endfunction()

gridwit_add_example_library(common
  SOURCES files.cpp interrupt.cpp options.cpp process.cpp program.cpp terminal.cpp)

# ---- Connect four ----

gridwit_add_example_library(connect4
  SOURCES answers.cpp book.cpp commands.cpp input.cpp level.cpp picture.cpp play.cpp review.cpp
          searches.cpp settings.cpp
  LINKS example_common example_kernels)
gridwit_add_program(connect4 example_connect4)

gridwit_add_example_library(codeabbey-connect4
  SOURCES compression.cpp game.cpp http_client.cpp markup.cpp protocol.cpp token.cpp url.cpp
          victory_token.cpp
  LINKS example_common example_kernels)
gridwit_add_program(codeabbey-connect4 example_codeabbey-connect4 example_connect4)

gridwit_add_example_library(codeabbey-connect4-referee
  SOURCES http_server.cpp referee.cpp
  LINKS example_codeabbey-connect4)
gridwit_add_program(codeabbey-connect4-referee example_codeabbey-connect4-referee example_connect4)

gridwit_add_program(codingame-connect4 example_base example_kernels)
gridwit_add_submission(codingame-connect4 main.cpp MAX_BYTES 100000 PRUNE MINIFY)

gridwit_omit_pointer_overflow_check(codingame-connect4/main.cpp connect4/searches.cpp)

# ---- Othello ----

gridwit_add_program(codingame-othello example_base example_kernels)
gridwit_add_submission(codingame-othello main.cpp MAX_BYTES 65536 PRUNE COMPACT)

# ---- Ultimate tic-tac-toe ----

gridwit_add_program(codingame-ultimate-tic-tac-toe example_base example_kernels)
gridwit_add_submission(codingame-ultimate-tic-tac-toe main.cpp MAX_BYTES 65536 PRUNE COMPACT)

# ---- Minesweeper ----

gridwit_add_example_library(minesweeper
  SOURCES analyse.cpp bot.cpp fields.cpp games.cpp inputs.cpp report.cpp seeded.cpp svg.cpp
  LINKS example_common example_kernels)
gridwit_add_program(minesweeper example_minesweeper)

gridwit_add_program(crazy-minesweeper example_base example_kernels)
gridwit_add_submission(crazy-minesweeper submission.cpp MAX_BYTES 152084 PRUNE COMPACT)

# The tests compile the bundle. This target is for clang-tidy.
add_library(crazy-minesweeper-submission OBJECT EXCLUDE_FROM_ALL crazy-minesweeper/submission.cpp)
target_link_libraries(crazy-minesweeper-submission PRIVATE example_base)

gridwit_add_example_library(crazy-minesweeper-judge
  SOURCES picture.cpp referee.cpp
  LINKS example_common example_kernels)
gridwit_add_program(crazy-minesweeper-judge example_crazy-minesweeper-judge)

# ---- Generators ----

gridwit_add_example_library(lcg
  SOURCES identifying.cpp inputs.cpp report.cpp running.cpp solving.cpp wide.cpp
  LINKS example_common example_kernels)
gridwit_add_program(lcg example_lcg)
