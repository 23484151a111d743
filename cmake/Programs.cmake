# How the project's own programs, tests and benchmarks are compiled. None of it reaches a user of
# the library.

option(GRIDWIT_WERROR "Treat warnings as errors" OFF)
set(GRIDWIT_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize=: address,undefined or thread")

get_target_property(boost_folder gridwit::boost INTERFACE_INCLUDE_DIRECTORIES)
if(NOT boost_folder)
  message(FATAL_ERROR "The programs need the headers of Boost 1.74 or later (Debian: libboost-dev)."
                      " For the library alone, pass -DGRIDWIT_BUILD_EXAMPLES=OFF in a new folder.")
endif()

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)

# The code is tuned and measured at -O2, which is what judges use.
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

add_compile_options(-Wall -Wextra -Wconversion -Wshadow -pedantic)
if(GRIDWIT_WERROR)
  add_compile_options(-Werror)
endif()
if(GRIDWIT_SANITIZE)
  add_compile_options(-fsanitize=${GRIDWIT_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${GRIDWIT_SANITIZE})
endif()

# gridwit_omit_pointer_overflow_check(FILE...), for the files that compile a connect-four search. Each
# is inlined into a few huge functions, and this one check makes clang take several times as long
# over them. The address sanitizer still catches any access through such a pointer.
function(gridwit_omit_pointer_overflow_check)
  if(GRIDWIT_SANITIZE MATCHES "undefined")
    set_source_files_properties(${ARGN} PROPERTIES COMPILE_OPTIONS -fno-sanitize=pointer-overflow)
  endif()
endfunction()

# Most units would spend longer on the standard headers than on their own code, so these are parsed
# once. clang-tidy runs without them, and so finds a file that lacks an #include.
file(CONFIGURE OUTPUT standard_headers.cpp CONTENT "")
add_library(standard_headers OBJECT ${PROJECT_BINARY_DIR}/standard_headers.cpp)
set_target_properties(standard_headers PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_link_libraries(standard_headers PRIVATE gridwit::gridwit)
target_precompile_headers(standard_headers PRIVATE
  <algorithm> <array> <atomic> <bit> <charconv> <chrono> <cmath> <filesystem> <fstream> <functional>
  <iomanip> <iostream> <map> <memory> <mutex> <numeric> <optional> <random> <set> <span> <sstream>
  <string> <thread> <vector>)

function(gridwit_use_precompiled_headers target)
  target_precompile_headers(${target} REUSE_FROM standard_headers)
endfunction()
