warrant_benchmark(engine warrant::engine)
