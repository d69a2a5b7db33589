# `cpack` makes a tarball of everything and, on Debian, the packages warrant, warrant-llvm and warrant-mpi. The modules
# are packages of their own because LLVM and MPI are far larger than Warrant.
set(CPACK_GENERATOR TGZ)
find_program(WARRANT_DPKG_SHLIBDEPS dpkg-shlibdeps)
mark_as_advanced(WARRANT_DPKG_SHLIBDEPS)
if(WARRANT_DPKG_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()

set(CPACK_PACKAGE_VENDOR "The Warrant project")
set(CPACK_PACKAGE_CONTACT "The Warrant project")
set(CPACK_PACKAGE_FILE_NAME warrant-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_SOURCE_GENERATOR "")  # `git archive` does that.

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

set(CPACK_DEBIAN_WARRANT_PACKAGE_NAME warrant)
set(CPACK_DEBIAN_WARRANT_DESCRIPTION
  "The command, the C and C++ libraries, their headers and the manual.\nThe suggested -dev packages are for linking statically.")
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(suggested git libfmt-dev libpugixml-dev libsleef-dev libxxhash-dev libzip-dev pkg-config)
if(WARRANT_WITH_Z3)
  list(APPEND suggested libz3-dev)
endif()
if(TARGET warrant_mpi)
  list(APPEND suggested warrant-mpi)
endif()
list(JOIN suggested ", " CPACK_DEBIAN_WARRANT_PACKAGE_SUGGESTS)
if(TARGET warrant_llvm)
  set(CPACK_DEBIAN_WARRANT_PACKAGE_RECOMMENDS warrant-llvm)
endif()

set(CPACK_DEBIAN_LLVM_DESCRIPTION "The module that compiles long simulations and campaigns to machine code.")
# dpkg-shlibdeps misses libllvm whenever it first comes upon the link to the library that llvm-dev owns.
set(CPACK_DEBIAN_LLVM_PACKAGE_DEPENDS "warrant (= ${PROJECT_VERSION}), libllvm${LLVM_VERSION_MAJOR}")
set(CPACK_DEBIAN_MPI_DESCRIPTION "The module that spreads a campaign over the ranks of an MPI job.")
set(CPACK_DEBIAN_MPI_PACKAGE_DEPENDS "warrant (= ${PROJECT_VERSION}), openmpi-bin")

include(CPack)
