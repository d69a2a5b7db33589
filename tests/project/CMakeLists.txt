warrant_tests(project warrant::project warrant::archive)
