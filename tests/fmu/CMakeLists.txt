set(WARRANT_REFERENCE_FMUS_DIR "" CACHE PATH
  "The Modelica Association's Reference FMUs, built, as 2.0/*.fmu and 3.0/*.fmu; without it their test is skipped")

add_library(fmu_probe MODULE probe/probe.c)
warrant_configure(fmu_probe)
set_target_properties(fmu_probe PROPERTIES UNITY_BUILD OFF)
target_compile_options(fmu_probe PRIVATE -Wno-unused-parameter)  # The standard fixes the signatures.
# The library declares them with types of its own, which that check of the sanitizer would take for other types.
target_compile_options(fmu_probe PRIVATE $<$<C_COMPILER_ID:Clang>:-fno-sanitize=function>)

warrant_tests(fmu warrant::sim)
add_dependencies(test_fmu fmu_probe warrant_cli)
target_compile_definitions(test_fmu PRIVATE
  PROBE_LIBRARY="$<TARGET_FILE:fmu_probe>" REFERENCE_FMUS_DIR="${WARRANT_REFERENCE_FMUS_DIR}")
