warrant_tests(layout)

# Each public header must compile alone.
file(GLOB_RECURSE cxx_headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/include/*.hpp)
file(GLOB_RECURSE c_headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/capi/include
  ${PROJECT_SOURCE_DIR}/capi/include/*.h)
foreach(header IN LISTS cxx_headers c_headers)
  string(REPLACE ".h" ".c" unit ${header})
  set(unit ${CMAKE_CURRENT_BINARY_DIR}/headers_alone/${unit})
  file(CONFIGURE OUTPUT ${unit} CONTENT "#include <${header}>\n")
  list(APPEND units ${unit})
endforeach()
# And all of them together.
list(TRANSFORM cxx_headers REPLACE ".+" "#include <\\0>\n" OUTPUT_VARIABLE includes)
string(JOIN "" includes ${includes})
file(CONFIGURE OUTPUT headers_alone/all.cpp CONTENT "${includes}#include <warrant.h>\n")
list(APPEND units ${CMAKE_CURRENT_BINARY_DIR}/headers_alone/all.cpp)
add_library(headers_alone OBJECT ${units})
warrant_configure(headers_alone)
set_target_properties(headers_alone PROPERTIES UNITY_BUILD OFF C_STANDARD 99 C_EXTENSIONS OFF)
target_compile_options(headers_alone PRIVATE -O0)
target_include_directories(headers_alone PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/capi/include)
