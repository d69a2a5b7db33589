#include "module.h"

#include <mpi.h>
#include <stddef.h>

static void start(int* rank, int* count) {
  int provided = 0;
  MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, rank);
  MPI_Comm_size(MPI_COMM_WORLD, count);
}

/* It waits until the message is taken, so that no sender's results pile up in the first rank's memory. */
static void send_to_first(const char* bytes, int size) { MPI_Ssend(bytes, size, MPI_BYTE, 0, 0, MPI_COMM_WORLD); }

static int wait_for(int sender) {
  MPI_Status status;
  int size = 0;
  MPI_Probe(sender, 0, MPI_COMM_WORLD, &status);
  MPI_Get_count(&status, MPI_BYTE, &size);
  return size;
}

static void receive(int sender, char* bytes, int size) {
  MPI_Recv(bytes, size, MPI_BYTE, sender, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

__attribute__((visibility("default")))
const struct warrant_mpi_calls warrant_mpi = {start, send_to_first, wait_for, receive, MPI_Finalize};
