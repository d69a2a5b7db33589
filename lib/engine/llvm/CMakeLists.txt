if(NOT LLVM_FOUND)
  message(FATAL_ERROR "WARRANT_WITH_LLVM needs LLVM 19; set LLVM_DIR to the folder of its LLVMConfig.cmake")
endif()

add_library(warrant_llvm MODULE emitter.cpp module.cpp operations.cpp)
warrant_configure(warrant_llvm)
target_include_directories(warrant_llvm PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/lib)
target_include_directories(warrant_llvm SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_compile_definitions(warrant_llvm PRIVATE WARRANT_ENGINE_VERSION="${PROJECT_VERSION}")
target_link_libraries(warrant_llvm PRIVATE LLVM)

# Nothing links to the module, but whatever uses the engine needs it built.
add_dependencies(warrant_engine warrant_llvm)
