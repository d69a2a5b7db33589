foreach(topic declarations loading columns safety requirements simulation links projects)
  warrant_pytest(python.${topic} test_${topic}.py PYTHONPATH=${PROJECT_SOURCE_DIR}/capi/python
    WARRANT_LIBRARY=$<TARGET_FILE:warrant_c> WARRANT_COMMAND=$<TARGET_FILE:warrant_cli> CC=${CMAKE_C_COMPILER})
  set_tests_properties(python.${topic} PROPERTIES LABELS outside)
endforeach()
