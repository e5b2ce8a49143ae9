/* A profiling library of the usual kind, which counts sends and has named regions. */
#include <mpi.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>

static int sends;
static const char *region;

int MPI_Send(const void *data, int count, MPI_Datatype type, int dest, int tag, MPI_Comm comm) {
  sends++;
  return PMPI_Send(data, count, type, dest, tag, comm);
}

int MPI_Init_thread(int *argc, char ***argv, int required, int *provided) {
  return PMPI_Init_thread(argc, argv, required, provided) || PMPI_Barrier(MPI_COMM_WORLD);
}

int MPI_Pcontrol(int level, ...) {
  va_list rest;
  va_start(rest, level);
  region = va_arg(rest, const char *);
  va_end(rest);
  return MPI_SUCCESS;
}

void _exit(int status) {
  if (region) dprintf(STDOUT_FILENO, "the other tool left %s\n", region);
  for (;;) syscall(SYS_exit_group, status);
}

int MPI_Finalize(void) {
  if (sends) printf("the other tool saw %d sends\n", sends);
  return PMPI_Barrier(MPI_COMM_WORLD) || PMPI_Finalize();
}
