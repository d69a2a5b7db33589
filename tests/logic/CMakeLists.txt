warrant_tests(logic warrant::logic)
