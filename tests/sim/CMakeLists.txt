warrant_tests(sim warrant::sim)
