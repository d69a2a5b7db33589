# Every path in what is installed is relative, so the prefix may be moved. The components are the Debian packages.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME warrant)
set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/warrant)
set(doc_folder ${CMAKE_INSTALL_DATAROOTDIR}/doc/warrant)
if(PROJECT_IS_TOP_LEVEL)
  set(doc_folder ${CMAKE_INSTALL_DOCDIR})
endif()

# There are two sets of targets, because only the static ones need other packages.
get_property(modules GLOBAL PROPERTY WARRANT_MODULES)
install(TARGETS ${modules} warrant_all warrant_c_static EXPORT warrant-static
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT warrant-static NAMESPACE warrant:: DESTINATION ${cmake_folder} FILE static-targets.cmake)

get_target_property(c_library warrant::c ALIASED_TARGET)
set(shared_targets "")
if(c_library STREQUAL "warrant_c")
  list(APPEND shared_targets warrant_c)
endif()
if(WARRANT_BUILD_COMMAND)
  list(APPEND shared_targets warrant_cli)
  file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  cmake_path(RELATIVE_PATH CMAKE_LIBRARY_OUTPUT_DIRECTORY BASE_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}
    OUTPUT_VARIABLE built_bin_to_lib)
  set_property(TARGET warrant_cli APPEND PROPERTY INSTALL_RPATH "$ORIGIN/${bin_to_lib}" "$ORIGIN/${built_bin_to_lib}")
endif()
if(shared_targets)
  install(TARGETS ${shared_targets} EXPORT warrant-shared INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT warrant-shared NAMESPACE warrant:: DESTINATION ${cmake_folder} FILE shared-targets.cmake)
endif()

if(TARGET warrant_llvm)
  install(TARGETS warrant_llvm LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR} COMPONENT llvm)
  target_link_directories(warrant_engine INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_LIBDIR}>)
endif()
if(TARGET warrant_mpi)
  install(TARGETS warrant_mpi LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR} COMPONENT mpi)
endif()

# To make room for another run path, CMake pads that of the build with empty entries, and for those the loader takes
# libraries from the current folder. So the build has the installed run path, to which the command adds its own.
get_property(is_multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
foreach(target warrant_c warrant_cli warrant_llvm warrant_mpi)
  if(TARGET ${target} AND NOT is_multi_config)
    set_target_properties(${target} PROPERTIES BUILD_WITH_INSTALL_RPATH ON)
  endif()
endforeach()

install(DIRECTORY include/ capi/include/ TYPE INCLUDE)
install(DIRECTORY share/ DESTINATION ${CMAKE_INSTALL_DATADIR}/warrant OPTIONAL)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${doc_folder})
install(DIRECTORY docs examples DESTINATION ${doc_folder} USE_SOURCE_PERMISSIONS
  REGEX "/(artifacts|__pycache__|CMakeLists\\.txt|\\.[^/]*|[^/]*\\.fmu)$" EXCLUDE)

# find_package(warrant)
configure_file(cmake/warrant-config.cmake.in package/warrant-config.cmake @ONLY)
write_basic_package_version_file(package/warrant-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/linked_libraries.cmake ${PROJECT_BINARY_DIR}/package/warrant-config.cmake
  ${PROJECT_BINARY_DIR}/package/warrant-config-version.cmake DESTINATION ${cmake_folder})

# pkg-config. warrant.pc names no other package, or it would be of no use without their development files.
file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
set(pc_packages ${warrant_linked_pkg_config_names})
if(WARRANT_WITH_Z3)
  list(APPEND pc_packages z3)
endif()
set(pc_system_flags ${warrant_cxx_runtime} ${CMAKE_DL_LIBS} pthread)
if(WARRANT_LIBICONV)
  list(APPEND pc_system_flags iconv)
endif()
list(TRANSFORM pc_system_flags PREPEND -l)
list(TRANSFORM pc_packages REPLACE "^(lib)?(.+)" "-l\\2" OUTPUT_VARIABLE pc_package_flags)
foreach(words pc_packages pc_package_flags pc_system_flags)
  list(JOIN ${words} " " ${words})
endforeach()
foreach(name warrant warrant-static)
  configure_file(cmake/${name}.pc.in package/${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/package/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endforeach()
