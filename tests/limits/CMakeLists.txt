add_library(failing_disk MODULE failing_disk/failing_disk.c)
target_link_libraries(failing_disk PRIVATE ${CMAKE_DL_LIBS})
target_compile_options(failing_disk PRIVATE -fno-sanitize=all)  # Programs that the command starts load it too.
target_link_options(failing_disk PRIVATE -fno-sanitize=all)

warrant_tests(limits warrant::archive)
add_dependencies(test_limits warrant_cli failing_disk)
target_compile_definitions(test_limits PRIVATE FAILING_DISK_LIBRARY="$<TARGET_FILE:failing_disk>")
if(CMAKE_CXX_FLAGS_RELEASE MATCHES "-fsanitize")
  target_compile_definitions(test_limits PRIVATE IS_SANITIZED)
endif()
