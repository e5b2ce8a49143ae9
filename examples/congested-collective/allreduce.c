/*
 * Sums a vector over all ranks, again and again. The reduction waits for as long as its data would
 * take on the emulated link, which is how congestion reaches a job that runs on one machine.
 * Usage: allreduce FABRIC_FILE
 */
#include <mpi.h>
#include <time.h>

#include "fabric.h"

enum { STEPS = 120, LENGTH = 1 << 17, LINK_BYTES_PER_US = 25 };

static struct fabric *fabric;

static void sum_over_link(void *in, void *in_out, int *length, MPI_Datatype *type) {
  (void)type;
  long bytes = *length * (long)sizeof(double);
  long wait_ns = 1000 * bytes / LINK_BYTES_PER_US * 100 / (100 - fabric->pause_percent);
  nanosleep(&(struct timespec){.tv_nsec = wait_ns}, NULL);
  fabric->bytes += bytes;
  for (int i = 0; i < *length; i++) ((double *)in_out)[i] += ((double *)in)[i];
}

int main(int argc, char **argv) {
  static double local[LENGTH], global[LENGTH];
  MPI_Init(&argc, &argv);
  fabric = fabric_map(argc > 1 ? argv[1] : "fabric");
  MPI_Op sum;
  MPI_Op_create(sum_over_link, 1, &sum);
  for (int step = 0; step < STEPS; step++) {
    for (int i = 0; i < LENGTH; i++) local[i] = step + i;
    MPI_Allreduce(local, global, LENGTH, MPI_DOUBLE, sum, MPI_COMM_WORLD);
  }
  MPI_Op_free(&sum);
  MPI_Finalize();
  return 0;
}
