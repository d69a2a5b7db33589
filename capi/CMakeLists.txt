file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_library(warrant_c SHARED ${sources})
add_library(warrant::c ALIAS warrant_c)
warrant_configure(warrant_c)
set_target_properties(warrant_c PROPERTIES OUTPUT_NAME warrant VERSION ${PROJECT_VERSION} SOVERSION 0
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_include_directories(warrant_c PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(warrant_c PRIVATE warrant::warrant)
target_link_options(warrant_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
