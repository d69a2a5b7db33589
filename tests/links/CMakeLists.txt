warrant_tests(links warrant::links)
