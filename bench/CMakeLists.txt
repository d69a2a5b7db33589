find_package(benchmark CONFIG REQUIRED)

add_custom_target(benchmarks)

# warrant_benchmark(<name> <library>...)
# Makes bench_<name> from the C and C++ files of the current folder. It is built by the target `benchmarks`.
function(warrant_benchmark name)
  file(GLOB sources CONFIGURE_DEPENDS *.c *.cpp)
  add_executable(bench_${name} EXCLUDE_FROM_ALL ${sources})
  warrant_configure(bench_${name})
  target_link_libraries(bench_${name} PRIVATE benchmark::benchmark fmt::fmt ${ARGN})
  target_include_directories(bench_${name} PRIVATE ${PROJECT_SOURCE_DIR}/bench)
  target_compile_definitions(bench_${name} PRIVATE
    WARRANT_COMMAND="$<TARGET_FILE:warrant_cli>" WARRANT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  add_dependencies(benchmarks bench_${name} warrant_cli)
endfunction()

warrant_add_subdirectories(.)
