warrant_benchmark(fmu warrant::sim ${CMAKE_DL_LIBS})
