/* A latency benchmark: so many round trips of 64 bytes between two ranks. */
#include <mpi.h>
#include <stdlib.h>

int main(int count, char **arguments) {
  char bytes[64] = "";
  int rank;
  MPI_Init(&count, &arguments);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  for (int left = atoi(arguments[1]); left > 0; left--) {
    if (rank == 0) MPI_Send(bytes, sizeof bytes, MPI_BYTE, 1, 0, MPI_COMM_WORLD);
    MPI_Recv(bytes, sizeof bytes, MPI_BYTE, !rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    if (rank == 1) MPI_Send(bytes, sizeof bytes, MPI_BYTE, 0, 0, MPI_COMM_WORLD);
  }
  return MPI_Finalize();
}
