include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/gtelight)

install(TARGETS gtelight EXPORT gtelight)
if(TARGET gtelight_shading)
  install(TARGETS gtelight_shading EXPORT gtelight)
  set(pc_float_libs " -lgtelight_shading -lm")
endif()
install(DIRECTORY include/gtelight TYPE INCLUDE)
install(EXPORT gtelight NAMESPACE gtelight:: FILE gtelightConfig.cmake DESTINATION ${package_dir})
write_basic_package_version_file(gtelightConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/gtelightConfigVersion.cmake DESTINATION ${package_dir})

# Relative to the .pc file, so that `cmake --install --prefix` and a moved tree both work.
file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/gtelight.pc.in gtelight.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/gtelight.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(TARGET gtelight_cli)
  install(TARGETS gtelight_cli)
endif()
