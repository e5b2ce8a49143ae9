/* The program whose EZTrace trace lies beside this file, made on 4 ranks by
 *   mpicc ring.c -o ring && mpirun -np 4 eztrace -t "openmpi posixio" ./ring
 */
#include <fcntl.h>
#include <mpi.h>
#include <unistd.h>

static char out[1 << 16], in[1 << 16];

int main(int argc, char **argv) {
  int rank, size;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  int next = (rank + 1) % size, previous = (rank + size - 1) % size;

  for (int round = 0; round < 5; round++) {
    MPI_Request requests[2];
    MPI_Irecv(in, 4000, MPI_BYTE, previous, 1, MPI_COMM_WORLD, &requests[0]);
    MPI_Isend(out, 1000, MPI_BYTE, next, 1, MPI_COMM_WORLD, &requests[1]);
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
  }
  for (int round = 0; round < 3; round++) {
    if (rank == 0) MPI_Send(out, 50, MPI_INT, 2, 2, MPI_COMM_WORLD);
    if (rank == 2) MPI_Recv(in, 50, MPI_INT, 0, 2, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  }

  MPI_Bcast(out, 16, MPI_INT, 1, MPI_COMM_WORLD);
  MPI_Reduce(out, in, 8, MPI_INT, MPI_SUM, 2, MPI_COMM_WORLD);
  MPI_Allreduce(out, in, 3, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  MPI_Alltoall(out, 10, MPI_INT, in, 10, MPI_INT, MPI_COMM_WORLD);
  MPI_Barrier(MPI_COMM_WORLD);

  if (rank == 0) {
    int file = open("ring.out", O_WRONLY | O_CREAT, 0600);
    for (int block = 0; block < 2; block++) write(file, out, 4096);
    close(file);
  }
  MPI_Finalize();
  return 0;
}
