warrant_benchmark(logic warrant::logic warrant::c)
