/* Two seconds of round trips. Each rank then calls MPI_Pcontrol, at a time that it prints
   on CLOCK_MONOTONIC_RAW, which the hosts share and wrong_clock.c leaves alone. */
#include <mpi.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

int main(int argc, char **argv) {
  int rank;
  struct timespec now;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  for (int i = 0; i < 2000; i++) {
    if (rank == 0) usleep(1000);
    if (rank == 0) MPI_Send(&i, 1, MPI_INT, 1, 0, MPI_COMM_WORLD);
    MPI_Recv(&i, 1, MPI_INT, 1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    if (rank == 1) MPI_Send(&i, 1, MPI_INT, 0, 0, MPI_COMM_WORLD);
  }
  for (int i = 0; i < 2; i++) {
    clock_gettime(CLOCK_MONOTONIC_RAW, &now);
    MPI_Pcontrol(1);
  }
  printf("%d %lld\n", rank, now.tv_sec * 1000000000LL + now.tv_nsec);
  MPI_Finalize();
  return 0;
}
