# The installed package. No path in it is absolute, so the tree can be moved.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(config_dir ${CMAKE_INSTALL_DATADIR}/cmake/gridwit)

install(DIRECTORY include/gridwit TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)
install(TARGETS gridwit EXPORT gridwit-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT gridwit-targets NAMESPACE gridwit:: DESTINATION ${config_dir})

write_basic_package_version_file(package/gridwit-config-version.cmake
  COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(DIRECTORY cmake/bundle DESTINATION ${config_dir})
install(FILES
  cmake/gridwit-config.cmake
  cmake/GridwitBundle.cmake
  cmake/bundle.cmake
  ${PROJECT_BINARY_DIR}/package/gridwit-config-version.cmake
  DESTINATION ${config_dir})

file(RELATIVE_PATH pkgconfig_to_include
  ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/gridwit.pc.in package/gridwit.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/package/gridwit.pc
  DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig)
