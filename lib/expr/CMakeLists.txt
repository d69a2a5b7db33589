pkg_check_modules(sleef REQUIRED IMPORTED_TARGET GLOBAL sleef)

warrant_module(expr USES support LIBRARIES Boost::headers FastFloat::fast_float PkgConfig::sleef)
