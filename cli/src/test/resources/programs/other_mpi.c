/* With -DLIBRARY, an MPI that Weft does not know; without, a program that uses it. */
#include <stdio.h>

int MPI_Init(int *argc, char ***argv);
int MPI_Send(const void *data, int count, int type, int dest, int tag, int comm);

#ifdef LIBRARY
int MPI_Init(int *argc, char ***argv) { return !argc || !argv; }

int MPI_Send(const void *data, int count, int type, int dest, int tag, int comm) {
  return printf("%s %d %d %d %d %d\n", (const char *)data, count, type, dest, tag, comm) < 0;
}
#else
int main(int argc, char **argv) {
  return MPI_Init(&argc, &argv) || MPI_Send("sent", 1, 2, 3, 4, 5);
}
#endif
