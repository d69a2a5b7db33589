find_package(CLI11 2.1 CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp commands/*.cpp)
add_executable(warrant_cli ${sources})
warrant_configure(warrant_cli)
set_target_properties(warrant_cli PROPERTIES OUTPUT_NAME warrant)
target_include_directories(warrant_cli PRIVATE .)
target_link_libraries(warrant_cli PRIVATE warrant::warrant CLI11::CLI11 fmt::fmt)
# Apart, so that CLI11, which is slow to compile, is not read again for each change to a command.
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Optional modules are found beside the library.
target_link_libraries(warrant_cli PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(warrant_cli PROPERTIES BUILD_RPATH "$ORIGIN/../lib" INSTALL_RPATH "$ORIGIN/../lib")
add_subdirectory(mpi)
