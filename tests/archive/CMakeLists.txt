warrant_tests(archive warrant::archive)
