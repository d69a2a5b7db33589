warrant_module(interchange USES support links archive table LIBRARIES Boost::headers)
