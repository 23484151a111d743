# The targets that gridwit::gridwit links: Threads::Threads and gridwit::boost. This file runs inside
# a consumer's project, so it works in functions and leaves no variable or cache entry behind.

cmake_policy(PUSH)
cmake_policy(VERSION 3.21)

function(gridwit_find_threads)
  if(TARGET Threads::Threads)
    return()
  endif()
  get_cmake_property(entries_before CACHE_VARIABLES)
  find_package(Threads QUIET REQUIRED)
  get_cmake_property(new_entries CACHE_VARIABLES)
  list(REMOVE_ITEM new_entries ${entries_before})
  foreach(entry IN LISTS new_entries)
    unset(${entry} CACHE)
  endforeach()
endfunction()

# gridwit::boost holds the folder of Boost's headers. Few of ours need them, so it is empty where
# they are absent. We do not call find_package(Boost): the targets that it defines would decide which
# Boost the consumer gets when it looks for its own.
function(gridwit_find_boost)
  if(TARGET gridwit::boost)
    return()
  endif()
  add_library(gridwit::boost INTERFACE IMPORTED)

  if(TARGET Boost::headers)
    get_target_property(gridwit_boost_folder Boost::headers INTERFACE_INCLUDE_DIRECTORIES)
  elseif(NOT CMAKE_DISABLE_FIND_PACKAGE_Boost)
    set(hints ${Boost_INCLUDE_DIR} ${Boost_ROOT} $ENV{Boost_ROOT} ${BOOST_ROOT} $ENV{BOOST_ROOT})
    if(Boost_DIR)  # PREFIX/lib/cmake/Boost-VERSION
      list(APPEND hints "${Boost_DIR}/../../..")
    endif()
    if(CMAKE_CROSSCOMPILING)  # The host's /usr/include would hide the target's own headers.
      set(CMAKE_FIND_USE_CMAKE_SYSTEM_PATH OFF)
    endif()
    find_path(gridwit_boost_folder boost/version.hpp
      HINTS ${hints} PATH_SUFFIXES include NO_SYSTEM_ENVIRONMENT_PATH NO_CACHE)
  endif()
  if(gridwit_boost_folder)
    target_include_directories(gridwit::boost INTERFACE ${gridwit_boost_folder})
  endif()
endfunction()

gridwit_find_threads()
gridwit_find_boost()

cmake_policy(POP)
