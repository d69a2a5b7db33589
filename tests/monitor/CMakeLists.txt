warrant_tests(monitor warrant::monitor)
if(CMAKE_CXX_FLAGS_RELEASE MATCHES "-fsanitize=thread")
  target_compile_definitions(test_monitor PRIVATE KEEPS_OPERATOR_NEW)  # That sanitizer's own cannot be replaced.
endif()
