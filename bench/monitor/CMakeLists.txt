warrant_benchmark(monitor warrant::monitor warrant_c)
add_subdirectory(plain)
add_dependencies(bench_monitor bench_plain_monitor)
target_compile_definitions(bench_monitor PRIVATE PLAIN_MONITOR="$<TARGET_FILE:bench_plain_monitor>")
