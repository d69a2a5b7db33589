warrant_tests(status warrant::status)
