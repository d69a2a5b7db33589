warrant_benchmark(project warrant::project warrant::c)
