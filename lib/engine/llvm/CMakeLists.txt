add_library(warrant_llvm MODULE emitter.cpp module.cpp operations.cpp)
warrant_configure(warrant_llvm)
target_include_directories(warrant_llvm PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/lib)
target_include_directories(warrant_llvm SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_compile_definitions(warrant_llvm PRIVATE WARRANT_ENGINE_VERSION="${PROJECT_VERSION}")
target_link_libraries(warrant_llvm PRIVATE LLVM)

# Nothing links to the module, but whatever uses the engine needs it built. CMake puts link directories on a
# program's run path, so one that has the engine linked in finds the module as it would a shared library.
add_dependencies(warrant_engine warrant_llvm)
target_link_directories(warrant_engine INTERFACE $<BUILD_INTERFACE:$<TARGET_FILE_DIR:warrant_llvm>>)
