# What `cpack` makes of the install tree: a tarball, and a Debian package.

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_PACKAGE_VERSION ${PROJECT_VERSION})
set(CPACK_PACKAGE_VENDOR gridwit)
set(CPACK_PACKAGE_CONTACT "The gridwit project")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_PACKAGE_DESCRIPTION "A C++20 library, its CMake and pkg-config files, and its programs.")
set(CPACK_PACKAGE_FILE_NAME gridwit-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libboost-dev (>= 1.74)")

# Debian wants every package's licence under this name.
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)

# These two work out which versions of the system's libraries the programs need.
find_program(GRIDWIT_SHLIBDEPS dpkg-shlibdeps)
find_program(GRIDWIT_FILE file)
if(NOT GRIDWIT_BUILD_EXAMPLES)
  set(CPACK_DEBIAN_PACKAGE_ARCHITECTURE all)
elseif(GRIDWIT_SHLIBDEPS AND GRIDWIT_FILE)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
else()
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6, libstdc++6")
endif()

include(CPack)
