cmake_minimum_required(VERSION 3.21)
project(dice_seed LANGUAGES CXX)

find_package(gridwit 0.1 REQUIRED)

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE gridwit::gridwit)
