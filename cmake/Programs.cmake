# How the project's own programs, tests and benchmarks are compiled. None of it reaches a user of
# the library.

option(GRIDWIT_WERROR "Treat warnings as errors" OFF)
set(GRIDWIT_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize=: address,undefined or thread")

if(NOT TARGET Boost::headers)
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
# In the inlined searches these three checks make clang take minutes for each unit. The address
# sanitizer catches the accesses that they warn of.
if(GRIDWIT_SANITIZE MATCHES "address,undefined")
  add_compile_options(-fno-sanitize=null,object-size,pointer-overflow)
endif()

# The names of the folders under examples/. Each has a library, example_NAME.
file(GLOB gridwit_examples CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/examples
     ${PROJECT_SOURCE_DIR}/examples/*/*.?pp)
list(TRANSFORM gridwit_examples REPLACE "/.*" "")
list(REMOVE_DUPLICATES gridwit_examples)

# gridwit_examples_used(RESULT FILE...): the library of each example whose headers the files include
# as "NAME/header.hpp".
function(gridwit_examples_used result)
  set(libraries)
  foreach(file IN LISTS ARGN)
    file(STRINGS ${file} includes REGEX "^#include \"")
    foreach(example IN LISTS gridwit_examples)
      if(includes MATCHES "[\"/]${example}/")
        list(APPEND libraries example_${example})
      endif()
    endforeach()
  endforeach()
  list(REMOVE_DUPLICATES libraries)
  set(${result} ${libraries} PARENT_SCOPE)
endfunction()

# Compiles all of a target's sources as one, so that each header is parsed and each template is
# instantiated once. Names in unnamed namespaces must then differ within the target.
function(gridwit_compile_as_one target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endfunction()
