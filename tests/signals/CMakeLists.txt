warrant_tests(signals warrant::signals)
