# What find_package(gridwit) gives: the target gridwit::gridwit and the function gridwit_bundle.

include(CMakeFindDependencyMacro)
find_dependency(Threads)

if(NOT TARGET gridwit::gridwit)
  include("${CMAKE_CURRENT_LIST_DIR}/gridwit-targets.cmake")

  # Few headers need Boost, so the library does without it where it is absent.
  find_package(Boost 1.74 QUIET CONFIG)
  if(TARGET Boost::headers)
    set_property(TARGET gridwit::gridwit APPEND PROPERTY INTERFACE_LINK_LIBRARIES Boost::headers)
  endif()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/GridwitBundle.cmake")
