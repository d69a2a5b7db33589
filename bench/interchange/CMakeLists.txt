warrant_benchmark(interchange warrant::interchange warrant::c)
