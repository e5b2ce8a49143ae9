/* Two ranks in the situation that the first argument names. */
#include <assert.h>
#include <dlfcn.h>
#include <mpi.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "weft.h"

#define WORLD MPI_COMM_WORLD

static int rank;

/* Rank 0 sends `times` messages of `bytes`, all with the same tag. */
static void pass(int times, int bytes) {
  static char data[64];
  MPI_Request request;
  for (int i = 0; i < times; i++) {
    if (rank == 0) {
      MPI_Send(data, bytes, MPI_CHAR, 1, 0, WORLD);
    } else {
      MPI_Irecv(data, sizeof data, MPI_CHAR, 0, 0, WORLD, &request);
      MPI_Wait(&request, MPI_STATUS_IGNORE);
    }
  }
}

static void poll_in_regions(void) {
  int flag;
  weft_region_begin("outer");
  weft_region_begin("polling");
  for (int i = 0; i < 100000; i++) MPI_Wtime();
  for (int i = 0; i < 100000; i++) MPI_Iprobe(MPI_ANY_SOURCE, 7, WORLD, &flag, MPI_STATUS_IGNORE);
  weft_region_end();
  pass(1, 8);
  weft_region_end();
}

/* The ranks pause at different messages: rank 0 misses the second, and rank 1 the third. */
static void pause_apart(void) {
  for (int message = 1; message <= 4; message++) {
    MPI_Pcontrol(message != 2 + rank);
    pass(1, message);
  }
}

static void *exchange_in_thread(void *number) {
  int tag = (int)(long)number, in[4], out[4] = {0};
  MPI_Request requests[2];
  for (int i = 0; i < 50; i++) {
    MPI_Irecv(in, 4, MPI_INT, 1 - rank, tag, WORLD, &requests[0]);
    MPI_Isend(out, tag, MPI_INT, 1 - rank, tag, WORLD, &requests[1]);
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
  }
  return NULL;
}

static void *wait_in_thread(void *request) {
  MPI_Wait(request, MPI_STATUS_IGNORE);
  return NULL;
}

static void threads(void) {
  pthread_t workers[3];
  MPI_Request request;
  int data[4] = {0};
  for (long i = 0; i < 3; i++)
    pthread_create(&workers[i], NULL, exchange_in_thread, (void *)(i + 1));
  for (int i = 0; i < 3; i++) pthread_join(workers[i], NULL);
  MPI_Irecv(data, 4, MPI_INT, 1 - rank, 4, WORLD, &request);
  pthread_create(workers, NULL, wait_in_thread, &request);
  MPI_Send(data, 4, MPI_INT, 1 - rank, 4, WORLD);
  pthread_join(workers[0], NULL);
}

/* As with GPU memory, touching the buffer would crash. */
static void unreadable_buffer(void) {
  void *buffer = mmap(NULL, 4096, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  MPI_Send(buffer, 100, MPI_INT, MPI_PROC_NULL, 0, WORLD);
  MPI_Recv(buffer, 100, MPI_INT, MPI_PROC_NULL, 0, WORLD, MPI_STATUS_IGNORE);
}

/* As mpi4py does, takes the form with large counts if there is one. Handles get a second use. */
static void gather_large(void) {
  int (*gather)(void *, MPI_Count, MPI_Datatype, void *, MPI_Count *, MPI_Aint *, MPI_Datatype,
                MPI_Comm) = dlsym(dlopen(NULL, RTLD_LAZY), "MPI_Allgatherv_c");
  for (int size = 1; size <= 2; size++) {
    MPI_Comm comm;
    int all[2] = {-1, -1};
    MPI_Comm_split(WORLD, rank / size, rank, &comm);
    gather(&rank, 1, MPI_INT, all, (MPI_Count[]){1, 1}, (MPI_Aint[]){0, 1}, MPI_INT, comm);
    if (rank == 0) printf("%d %d\n", all[0], all[1]);
    MPI_Comm_free(&comm);
  }
}

static void leave_in_a_named_region(void) {
  MPI_Pcontrol(1, "the solver");
  MPI_Finalize();
  _exit(0);
}

static void hang(void) {
  pass(10, 8);
  if (rank == 0) MPI_Recv(NULL, 0, MPI_INT, 1, 99, WORLD, MPI_STATUS_IGNORE);
  MPI_Barrier(WORLD);
}

static void crash(void) {
  pass(10, 8);
  MPI_Barrier(WORLD);
  if (rank == 0) MPI_Recv(NULL, 0, MPI_INT, 1, 99, WORLD, MPI_STATUS_IGNORE);
  usleep(200000);
  raise(SIGKILL);
}

int main(int argc, char **argv) {
  const char *scene = argv[1];
  int wanted = strcmp(scene, "threads") ? MPI_THREAD_SINGLE : MPI_THREAD_MULTIPLE, provided;
  MPI_Init_thread(&argc, &argv, wanted, &provided);
  assert(provided >= wanted);
  MPI_Comm_rank(WORLD, &rank);
  if (!strcmp(scene, "pass")) pass(atoi(argv[2]), 8);
  if (!strcmp(scene, "poll")) poll_in_regions();
  if (!strcmp(scene, "pause")) pause_apart();
  if (!strcmp(scene, "threads")) threads();
  if (!strcmp(scene, "unreadable")) unreadable_buffer();
  if (!strcmp(scene, "large")) gather_large();
  if (!strcmp(scene, "named")) leave_in_a_named_region();
  if (!strcmp(scene, "hang")) hang();
  if (!strcmp(scene, "crash")) crash();
  MPI_Finalize();
  if (rank == 0) puts("done");
  return 0;
}
