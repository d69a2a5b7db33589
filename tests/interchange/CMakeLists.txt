warrant_tests(interchange warrant::interchange)
