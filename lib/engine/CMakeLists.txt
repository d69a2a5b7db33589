warrant_module(engine USES expr support LIBRARIES Boost::headers PkgConfig::warrant_sleef ${CMAKE_DL_LIBS}
  APART kernels.cpp)
# Only Highway's headers are used; see instruction_set.cpp.
target_include_directories(warrant_engine SYSTEM PRIVATE $<TARGET_PROPERTY:hwy::hwy,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_definitions(warrant_engine PRIVATE WARRANT_ENGINE_VERSION="${PROJECT_VERSION}"
  WARRANT_LLVM_MODULE="${CMAKE_SHARED_MODULE_PREFIX}warrant_llvm${CMAKE_SHARED_MODULE_SUFFIX}")

# This check of the undefined-behaviour sanitizer reads the bytes before a function, which generated code may not have.
target_compile_options(warrant_engine PRIVATE $<$<CXX_COMPILER_ID:Clang>:-fno-sanitize=function>)

if(WARRANT_WITH_LLVM)
  add_subdirectory(llvm)
endif()
