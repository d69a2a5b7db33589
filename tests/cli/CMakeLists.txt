warrant_tests(cli)
add_dependencies(test_cli warrant_cli)
