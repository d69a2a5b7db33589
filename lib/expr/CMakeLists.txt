warrant_module(expr USES support LIBRARIES Boost::headers FastFloat::fast_float PkgConfig::warrant_sleef)
