warrant_benchmark(simulator warrant::sim)
