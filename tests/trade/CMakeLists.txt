warrant_tests(trade warrant::trade warrant::archive)
