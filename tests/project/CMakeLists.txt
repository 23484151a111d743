# Tests of the package and of the source tree itself.

# Baekjoon judges with GCC 11.
find_program(GRIDWIT_JUDGE_COMPILER g++-11 DOC "The compiler for the contest bundles' tests")
find_program(GRIDWIT_DPKG_DEB dpkg-deb)
find_package(Git QUIET)
find_package(PkgConfig QUIET)

file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
gridwit_test_program(test_project ${sources})
target_compile_definitions(test_project PRIVATE
  SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  BINARY_DIR="${PROJECT_BINARY_DIR}"
  CMAKE="${CMAKE_COMMAND}"
  CPACK="${CMAKE_CPACK_COMMAND}"
  DPKG_DEB="${GRIDWIT_DPKG_DEB}"
  GENERATOR="${CMAKE_GENERATOR}"
  COMPILER="${CMAKE_CXX_COMPILER}"
  JUDGE_COMPILER="${GRIDWIT_JUDGE_COMPILER}"
  GIT="${GIT_EXECUTABLE}"
  PKG_CONFIG="${PKG_CONFIG_EXECUTABLE}")
target_compile_options(test_project PRIVATE -O0)  # It spends its time waiting for compilers.
add_dependencies(test_project programs submissions)

foreach(source IN LISTS sources)
  string(REGEX REPLACE ".*/(.*)_test\\.cpp" "\\1" name ${source})
  add_test(NAME project_${name} COMMAND test_project --source-file=*/${name}_test.cpp)
  set_tests_properties(project_${name} PROPERTIES TIMEOUT 900 ENVIRONMENT "${test_environment}")
endforeach()

# Every header is compiled alone, and again beside all the others. Linking the lot then finds any
# definition that lacks `inline`.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/include
     ${PROJECT_SOURCE_DIR}/include/*.hpp)
set(units)
set(includes)
foreach(header IN LISTS headers)
  file(CONFIGURE OUTPUT alone/${header}.cpp CONTENT "#include <${header}>\n")
  list(APPEND units ${CMAKE_CURRENT_BINARY_DIR}/alone/${header}.cpp)
  string(APPEND includes "#include <${header}>\n")
endforeach()
file(CONFIGURE OUTPUT all_headers.cpp CONTENT "${includes}\nint main() {}\n")

add_library(headers_alone OBJECT EXCLUDE_FROM_ALL ${units})
set_target_properties(headers_alone PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_compile_options(headers_alone PUBLIC -O0 -UNDEBUG)
target_link_libraries(headers_alone PUBLIC gridwit::gridwit)
add_executable(headers_together EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/all_headers.cpp)
target_link_libraries(headers_together PRIVATE headers_alone)

cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
add_test(NAME project_headers COMMAND
  ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR} --target headers_together --parallel ${cores})
set_tests_properties(project_headers PROPERTIES TIMEOUT 900 RUN_SERIAL ON)
