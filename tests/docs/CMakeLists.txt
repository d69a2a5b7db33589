file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)

set(units main.cpp)
foreach(page IN LISTS pages)
  cmake_path(GET page STEM name)
  list(APPEND units ${name}.cpp)
  add_test(NAME docs.${name}
    COMMAND ${WARRANT_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/run_page.py ${page} ${PROJECT_BINARY_DIR})
  set_tests_properties(docs.${name} PROPERTIES LABELS outside TIMEOUT 300)
endforeach()
if(NOT WARRANT_WITH_Z3)
  set_tests_properties(docs.analysis PROPERTIES DISABLED ON)
endif()

add_custom_command(OUTPUT ${units} DEPENDS ${pages} blocks.py extract_cpp.py COMMENT "Extracting the manual's C++"
  COMMAND ${WARRANT_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/extract_cpp.py ${CMAKE_CURRENT_BINARY_DIR} ${pages})
add_executable(docs_cpp ${units})
target_link_libraries(docs_cpp PRIVATE warrant::warrant)
target_compile_options(docs_cpp PRIVATE -O0)
# Apart, so that each page needs its own includes; and not for the linter, since the pages leave variables unused.
set_target_properties(docs_cpp PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)

warrant_pytest(docs.help test_help.py WARRANT_COMMAND=$<TARGET_FILE:warrant_cli>)
