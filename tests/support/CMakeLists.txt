warrant_tests(support)
