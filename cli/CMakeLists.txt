file(GLOB sources CONFIGURE_DEPENDS *.cpp commands/*.cpp)
add_executable(warrant_cli ${sources})
add_executable(warrant::command ALIAS warrant_cli)
warrant_configure(warrant_cli)
set_target_properties(warrant_cli PROPERTIES OUTPUT_NAME warrant EXPORT_NAME command)
target_include_directories(warrant_cli PRIVATE .)
target_link_libraries(warrant_cli PRIVATE warrant::warrant CLI11::CLI11 fmt::fmt)
# Apart, so that CLI11, which is slow to compile, is not read again for each change to a command.
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# The optional modules are found on the run path.
target_link_libraries(warrant_cli PRIVATE ${CMAKE_DL_LIBS})
set_property(TARGET warrant_cli APPEND PROPERTY BUILD_RPATH ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
if(WARRANT_WITH_MPI)
  add_subdirectory(mpi)
endif()
