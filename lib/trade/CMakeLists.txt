warrant_module(trade USES support expr table logic engine LIBRARIES Boost::headers APART decimal.cpp sampling.cpp)
