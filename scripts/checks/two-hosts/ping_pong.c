/* Two seconds of round trips. Each rank then calls MPI_Pcontrol, at a time that it prints
   on CLOCK_MONOTONIC_RAW, which the hosts share and wrong_clock.c leaves alone. */
#include <mpi.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

static long long shared_ns(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC_RAW, &now);
  return now.tv_sec * 1000000000LL + now.tv_nsec;
}

int main(int argc, char **argv) {
  int rank;
  long long before_ns;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  for (int i = 0; i < 2000; i++) {
    if (rank == 0) usleep(1000);
    if (rank == 0) MPI_Send(&i, 1, MPI_INT, 1, 0, MPI_COMM_WORLD);
    MPI_Recv(&i, 1, MPI_INT, 1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    if (rank == 1) MPI_Send(&i, 1, MPI_INT, 0, 0, MPI_COMM_WORLD);
  }
  /* Until nothing comes between the reading and the call, which would falsify the truth. */
  do {
    before_ns = shared_ns();
    MPI_Pcontrol(1);
  } while (shared_ns() - before_ns > 2000);
  printf("%d %lld\n", rank, before_ns);
  MPI_Finalize();
  return 0;
}
