warrant_tests(capi warrant::c)
set_target_properties(test_capi PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
add_dependencies(test_capi warrant_cli)
