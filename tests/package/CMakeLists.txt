# These tests install the build and link other programs to it, which would need the flags of an instrumented one.
string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
get_target_property(c_library warrant::c ALIASED_TARGET)
if(NOT (PROJECT_IS_TOP_LEVEL AND WARRANT_INSTALL AND c_library STREQUAL "warrant_c") OR CMAKE_CONFIGURATION_TYPES
    OR "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}}" MATCHES "sanitize|coverage|profile")
  return()
endif()

cmake_path(CONVERT "${CMAKE_PREFIX_PATH}" TO_NATIVE_PATH_LIST prefix_path)
set(environment CC=${CMAKE_C_COMPILER} CXX=${CMAKE_CXX_COMPILER} CMAKE=${CMAKE_COMMAND}
  CMAKE_GENERATOR=${CMAKE_GENERATOR} CMAKE_PREFIX_PATH=${prefix_path} PKG_CONFIG=${PKG_CONFIG_EXECUTABLE}
  WARRANT_BUILD_DIR=${PROJECT_BINARY_DIR} WARRANT_LIBDIR=${CMAKE_INSTALL_LIBDIR} WARRANT_VERSION=${PROJECT_VERSION}
  WARRANT_WITH_LLVM=${WARRANT_WITH_LLVM} WARRANT_WITH_MPI=${WARRANT_WITH_MPI})
foreach(topic installed cpack options fetch_content)
  warrant_pytest(package.${topic} test_${topic}.py ${environment})
  set_tests_properties(package.${topic} PROPERTIES LABELS outside COST 100)
endforeach()

# The long ones go first, so that the short tests fill the end of the run. This one compiles all of the library again.
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
set_tests_properties(package.fetch_content PROPERTIES PROCESSORS ${cores} COST 1000 TIMEOUT 1200)
