/* What the command needs of MPI. A call that fails ends the whole job, as MPI does by default. */
#ifndef WARRANT_MPI_MODULE_H
#define WARRANT_MPI_MODULE_H

/* The module exports one of these, as `warrant_mpi`. */
struct warrant_mpi_calls {
  void (*start)(int* rank, int* count);
  void (*send_to_first)(const char* bytes, int size);
  int (*wait_for)(int sender); /* Returns the size of the sender's next message. */
  void (*receive)(int sender, char* bytes, int size);
  int (*finish)(void);
};

#endif
