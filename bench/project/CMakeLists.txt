warrant_benchmark(project warrant::project)
