set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

# The language level, warnings and floating-point rules of every target here.
function(warrant_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES
    CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  # Contraction into FMA would make results depend on the processor. Designated initializers leave fields out on
  # purpose. GCC 12 reports overlaps in std::string's operator+ that cannot happen (GCC bug 105329).
  target_compile_options(${target} PRIVATE -ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow
    -Wno-missing-field-initializers $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>
    $<$<BOOL:${WARRANT_WARNINGS_AS_ERRORS}>:-Werror>)
endfunction()

# warrant_module(<name> [USES <module>...] [LIBRARIES <target>...] [APART <file>...])
# Makes warrant::<name> from the .cpp files of the current folder. LIBRARIES stay private to it. APART files are kept
# out of unity builds.
function(warrant_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LIBRARIES;APART")
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_library(warrant_${name} STATIC ${sources})
  add_library(warrant::${name} ALIAS warrant_${name})
  warrant_configure(warrant_${name})
  target_include_directories(warrant_${name}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE ${PROJECT_SOURCE_DIR}/lib)
  list(TRANSFORM arg_USES PREPEND warrant::)
  target_link_libraries(warrant_${name} PUBLIC ${arg_USES} PRIVATE fmt::fmt ${arg_LIBRARIES})
  set_source_files_properties(${arg_APART} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_link_libraries(warrant_all INTERFACE warrant_${name})
endfunction()

# Adds each folder under `parent` that has a CMakeLists.txt.
function(warrant_add_subdirectories parent)
  file(GLOB lists CONFIGURE_DEPENDS ${parent}/*/CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endfunction()
