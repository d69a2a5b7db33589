# Finds what a program links along with Warrant's static libraries, Z3 apart. The build includes this file, and so
# does the installed package. `warrant_find_mode` is REQUIRED or QUIET.
find_package(fmt 9 CONFIG ${warrant_find_mode})
find_package(pugixml CONFIG ${warrant_find_mode})
# Where GNU libiconv is installed, as by conda, its iconv.h hides that of the C library.
find_library(WARRANT_LIBICONV iconv)
mark_as_advanced(WARRANT_LIBICONV)
if(WARRANT_LIBICONV)
  set(Iconv_IS_BUILT_IN FALSE)
endif()
find_package(Iconv ${warrant_find_mode})
find_package(Threads ${warrant_find_mode})
find_package(PkgConfig ${warrant_find_mode})
if(PKG_CONFIG_FOUND)
  # Debian's CMake package of libzip names tools that are not installed with it.
  pkg_check_modules(warrant_zip ${warrant_find_mode} IMPORTED_TARGET libzip)
  pkg_check_modules(warrant_sleef ${warrant_find_mode} IMPORTED_TARGET sleef)
  pkg_check_modules(warrant_xxhash ${warrant_find_mode} IMPORTED_TARGET libxxhash)
endif()

set(warrant_linked_targets fmt::fmt pugixml::pugixml Iconv::Iconv Threads::Threads
  PkgConfig::warrant_zip PkgConfig::warrant_sleef PkgConfig::warrant_xxhash)
set(warrant_linked_pkg_config_names fmt pugixml libzip sleef libxxhash)
