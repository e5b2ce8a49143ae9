/*
 * Four ranks with known traffic. exchange.F90 and exchange.py do the same, and so does this file
 * as C++. BindingsTest has the expected counts.
 */
#include <mpi.h>

int main(int argc, char **argv) {
  int rank, size, small[8] = {0};
  double out[100] = {0}, in[200];
  MPI_Request requests[2];
  MPI_Comm half;
  MPI_File file;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);

  /* A ring, received with wildcards into a buffer that is too large. */
  for (int i = 0; i < 5; i++) {
    MPI_Irecv(in, 200, MPI_DOUBLE, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &requests[0]);
    MPI_Isend(out, 100, MPI_DOUBLE, (rank + 1) % size, i, MPI_COMM_WORLD, &requests[1]);
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
  }

  /* Even and odd ranks, each in reverse: position 0 is world rank 2 or 3. */
  MPI_Comm_split(MPI_COMM_WORLD, rank % 2, -rank, &half);
  for (int i = 0; i < 3; i++) {
    if (rank >= 2) {
      MPI_Send(small, 7, MPI_INT, 1, 9, half); /* the send */
    } else {
      MPI_Recv(small, 8, MPI_INT, MPI_ANY_SOURCE, 9, half, MPI_STATUS_IGNORE);
    }
  }
  MPI_Bcast(out, 10, MPI_DOUBLE, 1, half);
  MPI_Comm_free(&half);
  MPI_Allreduce(out, in, 2, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);

  MPI_File_open(MPI_COMM_WORLD, "shared.dat", MPI_MODE_CREATE | MPI_MODE_WRONLY, MPI_INFO_NULL,
                &file);
  MPI_File_write_at(file, rank * 800, out, 100, MPI_DOUBLE, MPI_STATUS_IGNORE);
  MPI_File_close(&file);
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Finalize();
  return 0;
}
