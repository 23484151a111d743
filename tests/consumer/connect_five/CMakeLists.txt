cmake_minimum_required(VERSION 3.21)
project(connect_five LANGUAGES CXX)

find_package(gridwit 0.1 REQUIRED)

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE gridwit::gridwit)

# Writes submission.cpp in the build folder: the bot as one file, for a judge.
gridwit_bundle(submission SOURCES main.cpp PRUNE COMPACT)
