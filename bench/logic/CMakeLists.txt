warrant_benchmark(logic warrant::logic)
