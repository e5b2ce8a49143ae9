/*
 * Prints the mean time of one MPI call, in nanoseconds. A mean, since a tracer's flushes are part
 * of its cost. Usage: calls self|ping-pong|allreduce CALLS
 */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static double now_ns(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1e9 + now.tv_nsec;
}

static void repeat(const char *kind, int rank, long calls) {
  double out = 0, in;
  int peer = strcmp(kind, "self") ? 1 - rank : rank;
  if (!strcmp(kind, "allreduce")) {
    while (calls--) MPI_Allreduce(&out, &in, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    return;
  }
  for (; calls > 0; calls -= 2) {
    if (rank == 0) MPI_Send(&out, 1, MPI_DOUBLE, peer, 0, MPI_COMM_WORLD);
    MPI_Recv(&in, 1, MPI_DOUBLE, peer, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    if (rank == 1) MPI_Send(&out, 1, MPI_DOUBLE, peer, 0, MPI_COMM_WORLD);
  }
}

int main(int argc, char **argv) {
  int rank;
  long calls = atol(argv[2]);
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  repeat(argv[1], rank, 1000);
  double start = now_ns();
  repeat(argv[1], rank, calls);
  if (rank == 0) printf("ns_per_call %.1f\n", (now_ns() - start) / calls);
  MPI_Finalize();
  return 0;
}
