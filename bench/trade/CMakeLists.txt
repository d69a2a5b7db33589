warrant_benchmark(trade warrant::trade)
