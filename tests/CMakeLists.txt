set(WARRANT_CONFORMANCE_DIR "" CACHE PATH "Third-party reference files; without it the conformance tests are skipped")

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

# Debian's own Python comes first, because it has the modules in cmake/debian-packages.txt.
find_program(WARRANT_PYTHON python3 HINTS /usr/bin REQUIRED DOC "The Python, with pytest, that runs the tests")

# warrant_pytest(<name> <file or folder> [<variable>=<value>...])
# Registers Python tests, which get those environment variables and leave nothing in the source tree.
function(warrant_pytest name path)
  add_test(NAME ${name} COMMAND ${WARRANT_PYTHON} -B -m pytest -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/${path})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${ARGN}" TIMEOUT 300)
endfunction()

include(GoogleTest)
warrant_add_subdirectories(.)
