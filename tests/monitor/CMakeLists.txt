warrant_tests(monitor warrant::monitor)
