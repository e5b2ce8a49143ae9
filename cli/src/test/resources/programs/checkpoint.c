/* checkpoint BYTES: each rank writes so many bytes of one file by MPI-IO. Prints when, in seconds.
 */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int count, char **arguments) {
  int rank, bytes = atoi(arguments[1]);
  MPI_File file;
  MPI_Init(&count, &arguments);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  char *data = memset(malloc((size_t)bytes), 'a' + rank, (size_t)bytes);
  MPI_File_open(MPI_COMM_WORLD, "checkpoint", MPI_MODE_CREATE | MPI_MODE_WRONLY, MPI_INFO_NULL,
                &file);
  double start = MPI_Wtime();
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_File_write_at(file, (MPI_Offset)rank * bytes, data, bytes, MPI_BYTE, MPI_STATUS_IGNORE);
  MPI_Barrier(MPI_COMM_WORLD);
  if (!rank) printf("%.6f %.6f\n", start, MPI_Wtime());
  MPI_File_close(&file);
  return MPI_Finalize();
}
