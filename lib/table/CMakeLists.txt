warrant_module(table USES support archive LIBRARIES Boost::headers FastFloat::fast_float)
