/* Programs with known phases and no pause between them.
 * Usage: phases direct|collective|short|halo [CYCLES] */
#include <mpi.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK = 1000, RING_ROUNDS = 100, EXCHANGE_ROUNDS = 20, GATHER_ROUNDS = 5, STEPS = 50 };

static int rank, size;
static char *out, *in;

/* Every message has one size and one tag, so only the pairs tell the phases apart. */
static void swap(int to, int from, MPI_Comm comm) {
  MPI_Sendrecv(out, BLOCK, MPI_BYTE, to, 0, in, BLOCK, MPI_BYTE, from, 0, comm, MPI_STATUS_IGNORE);
}

static void exchange_directly(void) {
  for (int by = size - 1; by > 0; by--)
    swap((rank + by) % size, (rank + size - by) % size, MPI_COMM_WORLD);
}

static void gather_directly(void) {
  if (rank != 0) MPI_Send(out, BLOCK, MPI_BYTE, 0, 0, MPI_COMM_WORLD);
  for (int from = 1; rank == 0 && from < size; from++)
    MPI_Recv(in, BLOCK, MPI_BYTE, from, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

static void three_phases(int direct, int rings, int exchanges, int gathers) {
  for (int i = 0; i < rings; i++) swap((rank + 1) % size, (rank + size - 1) % size, MPI_COMM_WORLD);
  for (int i = 0; i < exchanges; i++) {
    if (direct)
      exchange_directly();
    else
      MPI_Alltoall(out, BLOCK, MPI_BYTE, in, BLOCK, MPI_BYTE, MPI_COMM_WORLD);
  }
  for (int i = 0; i < gathers; i++) {
    if (direct)
      gather_directly();
    else
      MPI_Gather(out, BLOCK, MPI_BYTE, in, BLOCK, MPI_BYTE, 0, MPI_COMM_WORLD);
  }
}

static void halo(void) {
  int dims[2] = {0, 0}, periodic[2] = {1, 1};
  MPI_Comm grid;
  MPI_Dims_create(size, 2, dims);
  MPI_Cart_create(MPI_COMM_WORLD, 2, dims, periodic, 0, &grid);
  for (int step = 0; step < STEPS; step++) {
    for (int d = 0; d < 2; d++) {
      int below, above;
      MPI_Cart_shift(grid, d, 1, &below, &above);
      swap(above, below, grid);
      swap(below, above, grid);
    }
    double residual = rank;
    MPI_Allreduce(MPI_IN_PLACE, &residual, 1, MPI_DOUBLE, MPI_SUM, grid);
  }
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  out = calloc(size, BLOCK);
  in = calloc(size, BLOCK);
  for (int cycles = argc > 2 ? atoi(argv[2]) : 1; cycles > 0; cycles--) {
    if (strcmp(argv[1], "halo") == 0)
      halo();
    else if (strcmp(argv[1], "short") == 0)
      three_phases(1, 5, 3, 3);
    else
      three_phases(strcmp(argv[1], "direct") == 0, RING_ROUNDS, EXCHANGE_ROUNDS, GATHER_ROUNDS);
  }
  MPI_Finalize();
  return 0;
}
