warrant_benchmark(render warrant::render warrant::c)
