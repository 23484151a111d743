cmake_minimum_required(VERSION 3.21)
project(consumer CXX)
enable_testing()

add_subdirectory(${GRIDWIT_CHECKOUT} gridwit)

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE gridwit::gridwit)
