warrant_benchmark(render warrant::render)
