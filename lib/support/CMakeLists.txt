warrant_module(support LIBRARIES Boost::headers FastFloat::fast_float nlohmann_json::nlohmann_json
  PkgConfig::warrant_xxhash Threads::Threads)
target_compile_definitions(warrant_support PRIVATE WARRANT_VERSION="${PROJECT_VERSION}")
