# Each NAME.cpp is the program benchmarks/NAME of the build folder, and the target benchmark_NAME.

add_custom_target(benchmarks)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  set(target benchmark_${name})
  gridwit_examples_used(used ${source})
  add_executable(${target} ${source})
  target_link_libraries(${target} PRIVATE example_common ${used})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/tests)  # reference/
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name})
  add_dependencies(benchmarks ${target})
endforeach()
