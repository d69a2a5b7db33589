# The example is compiled by a test, so that the build itself needs no Fortran compiler.
find_program(WARRANT_GFORTRAN gfortran)
add_test(NAME fortran.compiles COMMAND ${WARRANT_GFORTRAN} -std=f2018 -Wall -Wextra -Werror -o check_columns
  ${PROJECT_SOURCE_DIR}/examples/check_columns.f90 $<TARGET_FILE:warrant_c> -Wl,-rpath,$<TARGET_FILE_DIR:warrant_c>)
add_test(NAME fortran.runs COMMAND ${CMAKE_CURRENT_BINARY_DIR}/check_columns)
set_tests_properties(fortran.compiles PROPERTIES LABELS outside FIXTURES_SETUP fortran)
set_tests_properties(fortran.runs PROPERTIES LABELS outside FIXTURES_REQUIRED fortran
  PASS_REGULAR_EXPRESSION "^failed at step 3, margin -0.5\n$")
if(NOT WARRANT_GFORTRAN)
  set_tests_properties(fortran.compiles fortran.runs PROPERTIES DISABLED ON)
endif()
