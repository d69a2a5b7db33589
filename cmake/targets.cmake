# A parent project's own choice of output folders stands.
if(NOT CMAKE_RUNTIME_OUTPUT_DIRECTORY)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()
foreach(folder CMAKE_LIBRARY_OUTPUT_DIRECTORY CMAKE_ARCHIVE_OUTPUT_DIRECTORY)
  if(NOT ${folder})
    set(${folder} ${PROJECT_BINARY_DIR}/lib)
  endif()
endforeach()

# What is installed still finds libraries that lie outside the system's folders.
if(NOT DEFINED CMAKE_INSTALL_RPATH_USE_LINK_PATH)
  set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
endif()

# The language level, warnings and floating-point rules of every target here.
function(warrant_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES
    CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  # Fast math from a parent project or the user's flags would take the checks for NaN away, and let a missing sample pass.
  if(NOT PROJECT_IS_TOP_LEVEL OR "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_RELEASE}" MATCHES "fast|math")
    target_compile_options(${target} PRIVATE -fno-fast-math)
  endif()
  # Contraction into FMA would make results depend on the processor. Designated initializers leave fields out on
  # purpose. GCC 12 reports overlaps in std::string's operator+ that cannot happen (GCC bug 105329).
  # Clang reports a deprecation inside std::stable_sort of libstdc++ 12.
  target_compile_options(${target} PRIVATE -ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow
    -Wno-missing-field-initializers $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>
    $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>
    $<$<BOOL:${WARRANT_WARNINGS_AS_ERRORS}>:-Werror>)
  # <fmt/core.h> is the quick way to fmt::format in the fmt of Debian 12. From fmt 12 on, that takes an opt-in.
  if(fmt_VERSION VERSION_GREATER_EQUAL 12)
    target_compile_definitions(${target} PRIVATE FMT_DEPRECATED_HEAVY_CORE)
  endif()
endfunction()

# Offers `target` as warrant::<name>, both to a parent project and in the installed package.
function(warrant_publish target name)
  add_library(warrant::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
endfunction()

# warrant_module(<name> [USES <module>...] [LIBRARIES <target>...] [APART <file>...])
# Makes warrant::<name> from the .cpp files of the current folder. LIBRARIES stay private to it. APART files are kept
# out of unity builds.
function(warrant_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LIBRARIES;APART")
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_library(warrant_${name} STATIC ${sources})
  warrant_publish(warrant_${name} ${name})
  warrant_configure(warrant_${name})
  target_include_directories(warrant_${name}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE ${PROJECT_SOURCE_DIR}/lib)
  list(TRANSFORM arg_USES PREPEND warrant::)
  list(JOIN warrant_header_libraries "|" header_library)
  list(TRANSFORM arg_LIBRARIES REPLACE "^(${header_library})$" "$<BUILD_INTERFACE:\\1>")
  target_link_libraries(warrant_${name} PUBLIC ${arg_USES} PRIVATE fmt::fmt ${arg_LIBRARIES})
  set_source_files_properties(${arg_APART} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_link_libraries(warrant_all INTERFACE warrant_${name})
  set_property(GLOBAL APPEND PROPERTY WARRANT_MODULES warrant_${name})
endfunction()

# Adds each folder under `parent` that has a CMakeLists.txt.
function(warrant_add_subdirectories parent)
  file(GLOB lists CONFIGURE_DEPENDS ${parent}/*/CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endfunction()
