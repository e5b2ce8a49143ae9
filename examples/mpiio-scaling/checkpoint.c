/*
 * A weak-scaling MPI-IO benchmark. Each rank writes a 4 KiB header and BLOCKS blocks of 64 KiB to
 * one shared file, syncs, and reads back its neighbour's blocks. Usage: checkpoint FILE BLOCKS
 */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK = 64 << 10, HEADER = 4 << 10 };

static char buffer[BLOCK];

/* The headers come first, then the ranks' blocks in turn. */
static MPI_Offset block_offset(int block, int rank, int ranks) {
  return (MPI_Offset)ranks * HEADER + ((MPI_Offset)block * ranks + rank) * BLOCK;
}

static void read_back(MPI_File file, MPI_Offset offset, int bytes, int writer) {
  MPI_File_read_at(file, offset, buffer, bytes, MPI_BYTE, MPI_STATUS_IGNORE);
  if (buffer[0] != (char)(writer + 1) || buffer[bytes - 1] != buffer[0]) {
    fprintf(stderr, "checkpoint: read other data than rank %d wrote\n", writer);
    MPI_Abort(MPI_COMM_WORLD, 1);
  }
}

int main(int count, char **arguments) {
  if (count != 3) {
    fprintf(stderr, "usage: checkpoint FILE BLOCKS\n");
    return 2;
  }
  int blocks = atoi(arguments[2]), rank, ranks;
  MPI_File file;
  MPI_Init(&count, &arguments);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);
  MPI_File_open(MPI_COMM_WORLD, arguments[1],
                MPI_MODE_CREATE | MPI_MODE_RDWR | MPI_MODE_DELETE_ON_CLOSE, MPI_INFO_NULL, &file);

  memset(buffer, rank + 1, sizeof buffer);
  MPI_File_write_at(file, (MPI_Offset)rank * HEADER, buffer, HEADER, MPI_BYTE, MPI_STATUS_IGNORE);
  for (int block = 0; block < blocks; block++) {
    MPI_File_write_at(file, block_offset(block, rank, ranks), buffer, BLOCK, MPI_BYTE,
                      MPI_STATUS_IGNORE);
  }
  /* MPI's way to make one rank's writes visible to another. */
  MPI_File_sync(file);
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_File_sync(file);

  int neighbour = (rank + 1) % ranks;
  for (int block = 0; block < blocks; block++) {
    read_back(file, block_offset(block, neighbour, ranks), BLOCK, neighbour);
  }
  MPI_File_close(&file);
  MPI_Finalize();
}
