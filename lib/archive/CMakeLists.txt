find_package(pugixml CONFIG REQUIRED)
find_package(Iconv REQUIRED)
# Debian's CMake package of libzip names tools that are not installed with it.
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET GLOBAL libzip)

warrant_module(archive USES support LIBRARIES pugixml::pugixml Iconv::Iconv PkgConfig::libzip)
