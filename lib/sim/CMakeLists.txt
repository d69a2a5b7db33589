# The component library is built in, so that a model needs no installed file.
file(READ library.model component_library)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS library.model)
file(CONFIGURE OUTPUT library_text.inc CONTENT "R\"model(@component_library@)model\"\n" @ONLY)

warrant_module(sim USES support archive expr engine signals table logic monitor LIBRARIES Boost::headers TBB::tbb ${CMAKE_DL_LIBS}
  APART evaluation_order.cpp statistics.cpp campaign_runner.cpp)
target_include_directories(warrant_sim PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
