/*
 * Two ranks that compute for 2 ms and then communicate, over and over.
 *
 *   patterns NAME KIB STEPS
 */
#include <err.h>
#include <mpi.h>
#include <stdlib.h>
#include <string.h>

#define WORLD MPI_COMM_WORLD

static char out[1 << 22], in[1 << 22];

static void compute(void) {
  for (double end = MPI_Wtime() + 0.002; MPI_Wtime() < end;) continue;
}

static void step(const char *name, int rank, int bytes) {
  MPI_Request requests[2];
  if (!strcmp(name, "ping-pong")) {
    if (rank == 0) MPI_Send(out, bytes, MPI_BYTE, 1, 0, WORLD);
    MPI_Recv(in, bytes, MPI_BYTE, !rank, 0, WORLD, MPI_STATUS_IGNORE);
    if (rank == 1) MPI_Send(out, bytes, MPI_BYTE, 0, 0, WORLD);
  } else if (!strcmp(name, "halo")) {
    MPI_Irecv(in, bytes, MPI_BYTE, !rank, 0, WORLD, &requests[0]);
    MPI_Isend(out, bytes, MPI_BYTE, !rank, 0, WORLD, &requests[1]);
    compute();
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
  } else if (!strcmp(name, "stream")) {
    if (rank == 0) MPI_Send(out, bytes, MPI_BYTE, 1, 0, WORLD);
    if (rank == 1) MPI_Recv(in, bytes, MPI_BYTE, 0, 0, WORLD, MPI_STATUS_IGNORE);
  } else if (!strcmp(name, "allreduce")) {
    MPI_Allreduce(out, in, bytes / (int)sizeof(double), MPI_DOUBLE, MPI_SUM, WORLD);
  } else if (!strcmp(name, "all-to-all")) {
    MPI_Alltoall(out, bytes, MPI_BYTE, in, bytes, MPI_BYTE, WORLD);
  } else {
    errx(2, "no pattern %s", name);
  }
}

int main(int count, char **arguments) {
  if (count != 4) errx(2, "usage: patterns NAME KIB STEPS");
  int rank;
  MPI_Init(&count, &arguments);
  MPI_Comm_rank(WORLD, &rank);
  MPI_Barrier(WORLD);
  for (int left = atoi(arguments[3]); left > 0; left--) {
    compute();
    step(arguments[1], rank, atoi(arguments[2]) << 10);
  }
  MPI_Barrier(WORLD);
  return MPI_Finalize();
}
