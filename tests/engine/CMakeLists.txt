warrant_tests(engine warrant::engine)
target_compile_definitions(test_engine PRIVATE WARRANT_WITH_LLVM=$<BOOL:${WARRANT_WITH_LLVM}>)
