/*
 * A halo exchange on a ring in which rank 2 has more work than the others, with a checkpoint now
 * and then. The work is a sleep, so the program behaves alike on any number of cores.
 */
#include <mpi.h>
#include <unistd.h>

#include "weft.h"

enum { STEPS = 60, STEPS_PER_CHECKPOINT = 20, HALO = 4096, CELLS = 64 * HALO, SLOW_RANK = 2 };

static double field[CELLS], halos[2][HALO];

static void compute(int rank) {
  weft_region_begin("compute");
  usleep(rank == SLOW_RANK ? 25000 : 10000);
  weft_region_end();
}

static void exchange_halos(int left, int right) {
  MPI_Request requests[4];
  MPI_Status statuses[4];
  MPI_Irecv(halos[0], HALO, MPI_DOUBLE, left, 0, MPI_COMM_WORLD, &requests[0]);
  MPI_Irecv(halos[1], HALO, MPI_DOUBLE, right, 1, MPI_COMM_WORLD, &requests[1]);
  MPI_Isend(field, HALO, MPI_DOUBLE, left, 1, MPI_COMM_WORLD, &requests[2]);
  MPI_Isend(field + CELLS - HALO, HALO, MPI_DOUBLE, right, 0, MPI_COMM_WORLD, &requests[3]);
  MPI_Waitall(4, requests, statuses);
}

static void checkpoint(const char *path, int rank) {
  MPI_File file;
  MPI_File_open(MPI_COMM_WORLD, path, MPI_MODE_CREATE | MPI_MODE_WRONLY | MPI_MODE_DELETE_ON_CLOSE,
                MPI_INFO_NULL, &file);
  MPI_File_write_at(file, rank * sizeof field, field, CELLS, MPI_DOUBLE, MPI_STATUS_IGNORE);
  MPI_File_close(&file);
}

int main(int argc, char **argv) {
  int rank, size;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  for (int step = 1; step <= STEPS; step++) {
    compute(rank);
    exchange_halos((rank + size - 1) % size, (rank + 1) % size);
    if (step % STEPS_PER_CHECKPOINT == 0) checkpoint(argc > 1 ? argv[1] : "checkpoint.dat", rank);
  }
  MPI_Finalize();
  return 0;
}
