# The installed package. No path in it is absolute, so the tree can be moved.

include(CMakePackageConfigHelpers)

if(PROJECT_IS_TOP_LEVEL)
  include(GNUInstallDirs)
else()
  # GNUInstallDirs would fill the parent's cache, and so move the parent's own files. Its folders
  # serve if it has named any, but for the one that holds its own documents.
  if(NOT CMAKE_INSTALL_INCLUDEDIR)
    set(CMAKE_INSTALL_INCLUDEDIR include)
  endif()
  if(NOT CMAKE_INSTALL_DATADIR)
    set(CMAKE_INSTALL_DATADIR share)
  endif()
  set(CMAKE_INSTALL_DOCDIR ${CMAKE_INSTALL_DATADIR}/doc/gridwit)
endif()

install(DIRECTORY include/gridwit DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})

# For find_package.
set(config_dir ${CMAKE_INSTALL_DATADIR}/cmake/gridwit)
install(TARGETS gridwit EXPORT gridwit-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT gridwit-targets NAMESPACE gridwit:: DESTINATION ${config_dir})
write_basic_package_version_file(package/gridwit-config-version.cmake
  VERSION ${PROJECT_VERSION} COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(DIRECTORY cmake/bundle DESTINATION ${config_dir})
install(FILES
  cmake/bundle.cmake
  cmake/gridwit-config.cmake
  cmake/GridwitBundle.cmake
  cmake/GridwitDependencies.cmake
  ${PROJECT_BINARY_DIR}/package/gridwit-config-version.cmake
  DESTINATION ${config_dir})

# For pkg-config, whose file gives the headers' folder relative to its own.
set(pkgconfig_dir ${CMAKE_INSTALL_DATADIR}/pkgconfig)
cmake_path(APPEND CMAKE_INSTALL_PREFIX ${pkgconfig_dir} OUTPUT_VARIABLE full_pkgconfig_dir)
cmake_path(APPEND CMAKE_INSTALL_PREFIX ${CMAKE_INSTALL_INCLUDEDIR} OUTPUT_VARIABLE full_include_dir)
cmake_path(RELATIVE_PATH full_include_dir BASE_DIRECTORY ${full_pkgconfig_dir}
  OUTPUT_VARIABLE pkgconfig_to_include)
configure_file(cmake/gridwit.pc.in package/gridwit.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/package/gridwit.pc DESTINATION ${pkgconfig_dir})
