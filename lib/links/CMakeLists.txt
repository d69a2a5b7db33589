warrant_module(links USES support LIBRARIES Boost::headers)
