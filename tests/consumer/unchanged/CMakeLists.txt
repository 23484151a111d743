# A project that depends on gridwit, and fails to configure if that changes any of its variables.
#
#   WAY            find_package, add_subdirectory or FetchContent
#   REQUEST        more arguments for find_package
#   HAS_SETTINGS   whether it first finds Boost and threads and names its install folders
cmake_minimum_required(VERSION 3.21)
project(unchanged CXX)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/LICENSE "The consumer's own.\n")
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/LICENSE DESTINATION share/doc/unchanged)

# Every variable and cache entry, as NAME=VALUE, but for those that are named after gridwit and
# FetchContent's scratch variables.
function(take_snapshot snapshot_result)
  get_cmake_property(snapshot_names VARIABLES)
  list(FILTER snapshot_names EXCLUDE REGEX "^(snapshot_|__cmake_|ARG[CNV])|gridwit|GRIDWIT")
  list(REMOVE_DUPLICATES snapshot_names)
  foreach(snapshot_name IN LISTS snapshot_names)
    string(REGEX REPLACE "[][;]" "," snapshot_line
      "${snapshot_name}=${${snapshot_name}} (cached: $CACHE{${snapshot_name}})")
    list(APPEND snapshot_lines "${snapshot_line}")
  endforeach()
  set(${snapshot_result} "${snapshot_lines}" PARENT_SCOPE)
endfunction()

if(HAS_SETTINGS)
  include(GNUInstallDirs)
  find_package(Threads REQUIRED)
  find_package(Boost REQUIRED)
  set(Boost_LIBRARIES the_consumers_own)
endif()
if(WAY STREQUAL "FetchContent")
  include(FetchContent)
  FetchContent_Declare(gridwit SOURCE_DIR ${GRIDWIT_CHECKOUT})
  # Its first use sets variables of its own, whatever it fetches.
  FetchContent_Declare(nothing SOURCE_DIR ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles)
  FetchContent_MakeAvailable(nothing)
endif()

take_snapshot(snapshot_before)
if(WAY STREQUAL "find_package")
  find_package(gridwit 0.1 REQUIRED ${REQUEST})
elseif(WAY STREQUAL "add_subdirectory")
  add_subdirectory(${GRIDWIT_CHECKOUT} gridwit)
else()
  FetchContent_MakeAvailable(gridwit)
endif()
take_snapshot(snapshot_after)

if(NOT snapshot_before STREQUAL snapshot_after)
  set(lost ${snapshot_before})
  set(gained ${snapshot_after})
  list(REMOVE_ITEM lost ${snapshot_after})
  list(REMOVE_ITEM gained ${snapshot_before})
  message(FATAL_ERROR "gridwit changed variables.\nBefore: ${lost}\nAfter: ${gained}")
endif()
if(TARGET Boost::headers AND NOT HAS_SETTINGS)
  message(FATAL_ERROR "gridwit chose a Boost for this project.")
endif()

# The test reads how these two would be compiled.
foreach(name user bystander)
  file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp "int main() {}\n")
  add_executable(${name} ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
endforeach()
target_link_libraries(user PRIVATE gridwit::gridwit)
