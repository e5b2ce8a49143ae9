/*
 * Two ranks that do ROUNDS rounds for each of the files gate1 and gate2, once it exists. Meanwhile
 * rank 1 is stuck in MPI_Barrier. In a round, each sends 1000 bytes and writes 4096.
 */
#include <mpi.h>
#include <unistd.h>

enum { ROUNDS = 50 };

int main(int argc, char **argv) {
  static char out[4096], in[4096];
  const char *gates[] = {"gate1", "gate2"};
  int rank;
  MPI_File file;
  MPI_Request request;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_File_open(MPI_COMM_WORLD, "out.dat", MPI_MODE_CREATE | MPI_MODE_WRONLY, MPI_INFO_NULL, &file);
  for (int gate = 0; gate < 2; gate++) {
    while (rank == 0 && access(gates[gate], F_OK)) usleep(10000);
    MPI_Barrier(MPI_COMM_WORLD);
    for (int i = 0; i < ROUNDS; i++) {
      MPI_Irecv(in, sizeof in, MPI_CHAR, 1 - rank, 0, MPI_COMM_WORLD, &request);
      MPI_Send(out, 1000, MPI_CHAR, 1 - rank, 0, MPI_COMM_WORLD);
      MPI_Wait(&request, MPI_STATUS_IGNORE);
      MPI_File_write_at(file, rank * sizeof out, out, sizeof out, MPI_CHAR, MPI_STATUS_IGNORE);
    }
  }
  MPI_File_close(&file);
  MPI_Finalize();
  return 0;
}
