find_package(nlohmann_json 3.11 CONFIG REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET GLOBAL libxxhash)

warrant_module(support LIBRARIES Boost::headers FastFloat::fast_float nlohmann_json::nlohmann_json PkgConfig::xxhash)
target_compile_definitions(warrant_support PRIVATE WARRANT_VERSION="${PROJECT_VERSION}")
