warrant_benchmark(status warrant::status warrant::c)
