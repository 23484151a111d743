cmake_minimum_required(VERSION 3.21)
project(consumer CXX)
enable_testing()

include(FetchContent)
FetchContent_Declare(gridwit GIT_REPOSITORY ${GRIDWIT_URL} GIT_TAG main)
FetchContent_MakeAvailable(gridwit)

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE gridwit::gridwit)
