# The settings of this project that adding Warrant must leave alone.
function(settings out)
  foreach(variable CMAKE_BUILD_TYPE CMAKE_C_FLAGS CMAKE_CXX_STANDARD CMAKE_POSITION_INDEPENDENT_CODE CMAKE_UNITY_BUILD
      CMAKE_RUNTIME_OUTPUT_DIRECTORY CMAKE_LIBRARY_OUTPUT_DIRECTORY CMAKE_ARCHIVE_OUTPUT_DIRECTORY CMAKE_MODULE_PATH
      CMAKE_INSTALL_RPATH_USE_LINK_PATH BUILD_SHARED_LIBS BUILD_TESTING CPACK_BINARY_TGZ)
    string(APPEND text " ${variable}=${${variable}}")
  endforeach()
  set(${out} "${text}" PARENT_SCOPE)
endfunction()

function(expect_no_leaks before)
  settings(after)
  if(NOT after STREQUAL before)
    message(FATAL_ERROR "Warrant changed${before}\nto${after}")
  endif()

  get_directory_property(folders SUBDIRECTORIES)
  while(folders)
    list(POP_FRONT folders folder)
    get_directory_property(subfolders DIRECTORY ${folder} SUBDIRECTORIES)
    list(APPEND folders ${subfolders})
    get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
    list(FILTER targets EXCLUDE REGEX "^warrant_")
    if(targets)
      message(FATAL_ERROR "Warrant took the target names ${targets}")
    endif()
  endwhile()
endfunction()
