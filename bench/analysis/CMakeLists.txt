warrant_benchmark(analysis warrant::analysis warrant::c)
