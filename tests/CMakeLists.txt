find_package(GTest CONFIG REQUIRED)

add_library(warrant_test_main STATIC common/environment.cpp)
warrant_configure(warrant_test_main)
target_include_directories(warrant_test_main PUBLIC .)
target_link_libraries(warrant_test_main PUBLIC warrant::support fmt::fmt GTest::gmock GTest::gtest_main)
target_compile_options(warrant_test_main PUBLIC -O0)  # Tests spend their time in the library; this halves their build.
# In a unity build, GCC takes each test file for a header, and would warn of a fixture in an unnamed namespace.
target_compile_options(warrant_test_main PUBLIC $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)
target_compile_definitions(warrant_test_main PRIVATE
  WARRANT_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  WARRANT_COMMAND="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/warrant"
  WARRANT_CONFORMANCE_DIR="${WARRANT_CONFORMANCE_DIR}")

# warrant_tests(<name> <library>...)
# Makes test_<name> from the C and C++ files of the current folder.
function(warrant_tests name)
  file(GLOB sources CONFIGURE_DEPENDS *.c *.cpp)
  add_executable(test_${name} ${sources})
  warrant_configure(test_${name})
  target_link_libraries(test_${name} PRIVATE ${ARGN} warrant_test_main)
  gtest_discover_tests(test_${name} TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)
endfunction()

include(GoogleTest)
warrant_add_subdirectories(.)
