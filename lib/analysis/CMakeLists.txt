warrant_module(analysis USES support expr signals logic monitor)

if(WARRANT_WITH_Z3)
  file(GLOB deciders CONFIGURE_DEPENDS decide/*.cpp)
  target_sources(warrant_analysis PRIVATE ${deciders})
  target_link_libraries(warrant_analysis PRIVATE PkgConfig::warrant_z3 $<BUILD_INTERFACE:Boost::headers> Threads::Threads)
  target_compile_definitions(warrant_analysis PRIVATE WARRANT_WITH_Z3)
endif()
