warrant_tests(report warrant::project warrant::report)
add_dependencies(test_report warrant_cli)

add_test(NAME report.page
  COMMAND ${WARRANT_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_page.py $<TARGET_FILE:warrant_cli>)
set_tests_properties(report.page PROPERTIES LABELS outside TIMEOUT 300 SKIP_RETURN_CODE 77)
