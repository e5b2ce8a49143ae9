/* A profiling library of the usual kind, which counts sends. */
#include <mpi.h>
#include <stdio.h>

static int sends;

int MPI_Send(const void *data, int count, MPI_Datatype type, int dest, int tag, MPI_Comm comm) {
  sends++;
  return PMPI_Send(data, count, type, dest, tag, comm);
}

int MPI_Init_thread(int *argc, char ***argv, int required, int *provided) {
  return PMPI_Init_thread(argc, argv, required, provided) || PMPI_Barrier(MPI_COMM_WORLD);
}

int MPI_Finalize(void) {
  if (sends) printf("the other tool saw %d sends\n", sends);
  return PMPI_Barrier(MPI_COMM_WORLD) || PMPI_Finalize();
}
