warrant_tests(analysis warrant::analysis)
