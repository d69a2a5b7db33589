warrant_tests(expr warrant::expr)
