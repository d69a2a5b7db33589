warrant_module(sim USES support archive expr engine signals table logic monitor LIBRARIES Boost::headers ${CMAKE_DL_LIBS}
  APART evaluation_order.cpp statistics.cpp campaign_runner.cpp)
# The component library is built in, so that a model needs no installed file.
warrant_embed(warrant_sim library.model)
