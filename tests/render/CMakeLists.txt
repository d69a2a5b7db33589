warrant_tests(render warrant::render)
