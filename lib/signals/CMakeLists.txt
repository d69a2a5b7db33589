warrant_module(signals USES support table LIBRARIES Boost::headers FastFloat::fast_float)
