set(warrant_find_mode REQUIRED)
include(${CMAKE_CURRENT_LIST_DIR}/linked_libraries.cmake)

# Only the headers of these are used, so an installed Warrant does not need them.
find_package(Boost 1.74 CONFIG REQUIRED)
find_package(FastFloat CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(nlohmann_json 3.11 CONFIG REQUIRED)
set(warrant_header_libraries Boost::headers FastFloat::fast_float nlohmann_json::nlohmann_json)

set(WARRANT_WITH_Z3 AUTO CACHE STRING "Build the analysis of requirements: ON, OFF, or AUTO for if Z3 is found")
set(WARRANT_WITH_LLVM AUTO CACHE STRING "Build the compiled engine: ON, OFF, or AUTO for if LLVM 19 is found")
set(WARRANT_WITH_MPI AUTO CACHE STRING "Let the command run under mpirun: ON, OFF, or AUTO for if MPI is found")
set_property(CACHE WARRANT_WITH_Z3 WARRANT_WITH_LLVM WARRANT_WITH_MPI PROPERTY STRINGS AUTO ON OFF)

# Once the search is done, turns WARRANT_WITH_<name> into ON or OFF for the rest of the build.
function(warrant_settle_option name found remedy)
  string(TOUPPER "${WARRANT_WITH_${name}}" wish)
  if(wish AND found)
    set(WARRANT_WITH_${name} ON PARENT_SCOPE)
    message(STATUS "Warrant: with ${name}")
  elseif(NOT wish OR wish STREQUAL "AUTO")
    set(WARRANT_WITH_${name} OFF PARENT_SCOPE)
    message(STATUS "Warrant: without ${name}")
  else()
    message(FATAL_ERROR "WARRANT_WITH_${name} is on, but ${name} was not found. "
      "${remedy}, or configure with -DWARRANT_WITH_${name}=OFF.")
  endif()
endfunction()

if(WARRANT_WITH_Z3)
  pkg_check_modules(warrant_z3 QUIET IMPORTED_TARGET z3)
endif()
warrant_settle_option(Z3 "${warrant_z3_FOUND}" "Install libz3-dev, or add the folder of z3.pc to PKG_CONFIG_PATH")

if(WARRANT_WITH_LLVM)
  find_package(LLVM 19.1 CONFIG QUIET)
endif()
warrant_settle_option(LLVM "${LLVM_FOUND}" "Install llvm-19-dev, or set LLVM_DIR to the folder of LLVM 19's LLVMConfig.cmake")

if(WARRANT_BUILD_COMMAND)
  find_package(CLI11 2.1 CONFIG REQUIRED)
  if(WARRANT_WITH_MPI)
    find_package(MPI QUIET COMPONENTS C)
  endif()
  warrant_settle_option(MPI "${MPI_C_FOUND}" "Install libopenmpi-dev, or set MPI_HOME")
endif()
