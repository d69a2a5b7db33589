cmake_minimum_required(VERSION 3.25)
project(warrant VERSION 0.1.0 LANGUAGES C CXX DESCRIPTION "From requirements to verified status")

option(WARRANT_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(WARRANT_BUILD_BENCHMARKS "Build the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(WARRANT_BUILD_EXAMPLES "Build the example programs" ${PROJECT_IS_TOP_LEVEL})
option(WARRANT_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)
set(WARRANT_CONFORMANCE_DIR "" CACHE PATH "Third-party reference files; without it the conformance tests are skipped")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/dependencies.cmake)
include(cmake/embed.cmake)
include(cmake/targets.cmake)

# The whole C++ library. Each module is also a target of its own, such as warrant::logic.
add_library(warrant_all INTERFACE)
add_library(warrant::warrant ALIAS warrant_all)

warrant_add_subdirectories(lib)
add_subdirectory(capi)
add_subdirectory(cli)
if(WARRANT_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(WARRANT_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()
if(WARRANT_BUILD_BENCHMARKS)
  add_subdirectory(bench)
endif()
