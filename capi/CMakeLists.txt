file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_library(warrant_c_objects OBJECT ${sources})
warrant_configure(warrant_c_objects)
target_include_directories(warrant_c_objects PRIVATE include)
target_link_libraries(warrant_c_objects PRIVATE warrant::warrant)

add_library(warrant_c SHARED $<TARGET_OBJECTS:warrant_c_objects>)
configure_file(exports.map.in exports.map @ONLY)
target_link_options(warrant_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/exports.map)
set_target_properties(warrant_c PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${warrant_abi_version}
  LINK_DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/exports.map)

# libwarrant.a has the modules in it as well, so that a build without CMake names one archive.
get_property(module_objects GLOBAL PROPERTY WARRANT_MODULES)
list(TRANSFORM module_objects REPLACE ".+" "$<TARGET_OBJECTS:\\0>")
add_library(warrant_c_static STATIC $<TARGET_OBJECTS:warrant_c_objects> ${module_objects})
set(cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(REMOVE_ITEM cxx_runtime ${CMAKE_C_IMPLICIT_LINK_LIBRARIES})
target_link_libraries(warrant_c_static INTERFACE "$<$<LINK_LANGUAGE:C>:${cxx_runtime}>")
set(warrant_cxx_runtime ${cxx_runtime} PARENT_SCOPE)

foreach(library warrant_c warrant_c_static)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME warrant)
  target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  target_link_libraries(${library} PRIVATE warrant::warrant)
endforeach()

warrant_publish(warrant_c_static c_static)
if(DEFINED BUILD_SHARED_LIBS AND NOT BUILD_SHARED_LIBS)
  add_library(warrant::c ALIAS warrant_c_static)
  if(NOT WARRANT_BUILD_TESTS)  # Those of the bindings load it.
    set_target_properties(warrant_c PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
else()
  warrant_publish(warrant_c c)
endif()
