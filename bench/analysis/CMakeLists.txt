warrant_benchmark(analysis warrant::analysis)
