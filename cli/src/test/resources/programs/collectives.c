/* Collectives and one-sided calls on three ranks. The first argument names the one to make. */
#include <mpi.h>
#include <string.h>

#define WORLD MPI_COMM_WORLD
#define IS(name) (!strcmp(which, name))

static int out[64], in[64];

static void with_sizes_by_peer(const char *which, int rank) {
  int counts[] = {1, 0, 3}, places[] = {0, 8, 16};
  int mine[] = {counts[rank], counts[rank], counts[rank]};
  if (IS("gatherv")) {
    /* What only the root needs is nonsense elsewhere. */
    MPI_Gatherv(rank == 2 ? MPI_IN_PLACE : out, counts[rank], MPI_INT, in,
                rank == 2 ? counts : NULL, places, rank == 2 ? MPI_INT : MPI_DATATYPE_NULL, 2,
                WORLD);
  }
  if (IS("scatterv")) MPI_Scatterv(out, counts, places, MPI_INT, in, mine[0], MPI_INT, 0, WORLD);
  if (IS("allgatherv")) {
    MPI_Allgatherv(MPI_IN_PLACE, 9, MPI_DATATYPE_NULL, in, counts, places, MPI_INT, WORLD);
  }
  if (IS("alltoallv"))
    MPI_Alltoallv(out, counts, places, MPI_INT, in, mine, places, MPI_INT, WORLD);
  if (IS("reduce_scatter")) MPI_Reduce_scatter(out, in, counts, MPI_INT, MPI_SUM, WORLD);
}

static void on_new_communicators(const char *which, int rank) {
  MPI_Comm line, side, bridge, copy;
  MPI_Request request;
  if (IS("neighbor")) {
    MPI_Cart_create(WORLD, 1, (int[]){3}, (int[]){0}, 0, &line);
    MPI_Neighbor_alltoall(out, 2, MPI_INT, in, 2, MPI_INT, line);
  }
  if (IS("intercomm")) {
    /* Rank 1 alone faces ranks 0 and 2. */
    MPI_Comm_split(WORLD, rank == 1, rank, &side);
    MPI_Intercomm_create(side, 0, WORLD, rank == 1 ? 0 : 1, 5, &bridge);
    MPI_Comm_idup(bridge, &copy, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_Bcast(out, 4, MPI_INT, rank == 1 ? MPI_ROOT : 0, copy);
    if (rank == 2) MPI_Send(out, 1, MPI_INT, 0, 0, copy);
    if (rank == 1) MPI_Recv(in, 1, MPI_INT, MPI_ANY_SOURCE, 0, copy, MPI_STATUS_IGNORE);
  }
}

static void one_sided(int rank) {
  MPI_Win window;
  int *base;
  MPI_Win_allocate(sizeof out, sizeof *out, MPI_INFO_NULL, WORLD, &base, &window);
  MPI_Win_fence(0, window);
  if (rank == 0) MPI_Put(out, 5, MPI_INT, 1, 0, 5, MPI_INT, window);
  if (rank == 0) MPI_Get(in, 3, MPI_INT, 2, 0, 3, MPI_INT, window);
  if (rank == 1) MPI_Accumulate(out, 2, MPI_INT, 2, 8, 2, MPI_INT, MPI_SUM, window);
  MPI_Win_fence(0, window);
  MPI_Win_free(&window);
}

static void run(const char *which, int rank) {
  MPI_Request request;
  if (IS("barrier")) MPI_Barrier(WORLD);
  if (IS("scatter")) MPI_Scatter(out, 2, MPI_INT, in, 2, MPI_INT, 1, WORLD);
  if (IS("reduce")) MPI_Reduce(out, in, 3, MPI_INT, MPI_SUM, 2, WORLD);
  if (IS("scan")) MPI_Scan(out, in, 1, MPI_INT, MPI_SUM, WORLD);
  if (IS("ialltoall")) {
    MPI_Ialltoall(out, 2, MPI_INT, in, 2, MPI_INT, WORLD, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
  }
  if (IS("rma")) one_sided(rank);
  with_sizes_by_peer(which, rank);
  on_new_communicators(which, rank);
}

int main(int argc, char **argv) {
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(WORLD, &rank);
  run(argv[1], rank);
  MPI_Finalize();
  return 0;
}
