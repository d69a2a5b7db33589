warrant_tests(table warrant::table warrant::archive)
