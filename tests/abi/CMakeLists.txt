get_target_property(c_library warrant::c ALIASED_TARGET)
if(NOT c_library STREQUAL "warrant_c")
  return()
endif()

set(abi ${WARRANT_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/abi.py)
set(subject $<TARGET_FILE:warrant_c> ${PROJECT_SOURCE_DIR}/capi/include ${CMAKE_C_COMPILER}
  ${PROJECT_SOURCE_DIR}/capi/libwarrant.abi)
add_custom_target(warrant_renew_abi COMMAND ${abi} renew ${subject} DEPENDS warrant_c VERBATIM)
add_test(NAME abi.baseline COMMAND ${abi} compare ${subject})

set(environment CC=${CMAKE_C_COMPILER} WARRANT_LIBRARY=$<TARGET_FILE:warrant_c>)
warrant_pytest(abi.library test_library.py ${environment})
warrant_pytest(abi.comparison test_comparison.py ${environment})
set_tests_properties(abi.baseline abi.library abi.comparison PROPERTIES LABELS outside)
