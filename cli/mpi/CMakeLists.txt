# The command loads this module only under mpirun, so it starts as quickly, and runs, where there is no MPI.
add_library(warrant_mpi MODULE module.c)
warrant_configure(warrant_mpi)
target_link_libraries(warrant_mpi PRIVATE MPI::MPI_C)
add_dependencies(warrant_cli warrant_mpi)
