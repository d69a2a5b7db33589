warrant_module(logic USES expr support LIBRARIES Boost::headers APART sentence_grammar.cpp)
