warrant_benchmark(signals warrant::signals)
