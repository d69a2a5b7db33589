file(GLOB target_sources CONFIGURE_DEPENDS targets/*.cpp)
add_library(warrant_fuzz_targets STATIC ${target_sources})
warrant_configure(warrant_fuzz_targets)
target_link_libraries(warrant_fuzz_targets PUBLIC warrant::project warrant::render warrant::trade warrant_test_main)

warrant_tests(fuzz warrant_fuzz_targets)

# libFuzzer itself needs Clang and an instrumented library, as in the preset `sanitize`. Any build compiles its glue.
add_library(warrant_fuzzer_glue OBJECT fuzzer/main.cpp fuzzer/mutator.cpp)
warrant_configure(warrant_fuzzer_glue)
target_link_libraries(warrant_fuzzer_glue PUBLIC warrant_fuzz_targets)
if(CMAKE_CXX_FLAGS_RELEASE MATCHES "fuzzer-no-link")
  target_compile_options(warrant_fuzzer_glue PRIVATE -fno-sanitize=fuzzer-no-link)
  add_executable(fuzzer)
  target_link_libraries(fuzzer PRIVATE warrant_fuzzer_glue)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()
