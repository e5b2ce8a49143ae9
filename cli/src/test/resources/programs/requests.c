/*
 * Every way to post and complete a message, on two ranks. Rank 0 sends; a message with tag T has
 * 8 * T bytes, so a wrong match shows.
 */
#include <assert.h>
#include <mpi.h>
#include <unistd.h>

#define WORLD MPI_COMM_WORLD

static double data[3][64];

static void send(int tag) { MPI_Send(data[0], tag, MPI_DOUBLE, 1, tag, WORLD); }

static void post(int count, MPI_Request *requests) {
  for (int i = 0; i < count; i++) {
    MPI_Irecv(data[i], 64, MPI_DOUBLE, MPI_ANY_SOURCE, MPI_ANY_TAG, WORLD, &requests[i]);
  }
}

static void sender(void) {
  static char buffer[4096];
  MPI_Request requests[2];
  usleep(100000);
  for (int tag = 1; tag <= 17; tag++) send(tag);
  MPI_Buffer_attach(buffer, sizeof buffer);
  MPI_Bsend(data[0], 18, MPI_DOUBLE, 1, 18, WORLD);
  MPI_Issend(data[0], 19, MPI_DOUBLE, 1, 19, WORLD, &requests[0]);
  MPI_Wait(&requests[0], MPI_STATUS_IGNORE);
  MPI_Isend(data[0], 20, MPI_DOUBLE, 1, 20, WORLD, &requests[0]);
  MPI_Request_free(&requests[0]);
  MPI_Send_init(data[0], 21, MPI_DOUBLE, 1, 21, WORLD, &requests[0]);
  MPI_Ssend_init(data[0], 22, MPI_DOUBLE, 1, 22, WORLD, &requests[1]);
  for (int i = 0; i < 3; i++) {
    MPI_Startall(2, requests);
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
  }
  MPI_Request_free(&requests[0]);
  MPI_Request_free(&requests[1]);
}

static void receiver(void) {
  MPI_Request requests[2];
  MPI_Message message;
  MPI_Status status;
  int flag, index, count, indices[2];

  post(1, requests); /* 1 */
  for (flag = 0; !flag;) MPI_Test(requests, &flag, MPI_STATUS_IGNORE);
  post(2, requests); /* 2 and 3, awaited in reverse */
  MPI_Wait(&requests[1], &status);
  assert(status.MPI_TAG == 3);
  MPI_Wait(&requests[0], MPI_STATUS_IGNORE);
  post(2, requests); /* 4, 5 */
  for (int i = 0; i < 2; i++) MPI_Waitany(2, requests, &index, MPI_STATUS_IGNORE);
  post(2, requests); /* 6, 7 */
  for (int n = 0; n < 2; n += count)
    MPI_Waitsome(2, requests, &count, indices, MPI_STATUSES_IGNORE);
  post(2, requests); /* 8, 9 */
  for (flag = 0; !flag;) MPI_Testall(2, requests, &flag, MPI_STATUSES_IGNORE);
  post(2, requests); /* 10, 11 */
  for (int n = 0; n < 2; n += flag) MPI_Testany(2, requests, &index, &flag, MPI_STATUS_IGNORE);
  post(2, requests); /* 12, 13 */
  for (int n = 0; n < 2; n += count)
    MPI_Testsome(2, requests, &count, indices, MPI_STATUSES_IGNORE);

  MPI_Probe(0, 14, WORLD, &status);
  MPI_Recv(data[0], 64, MPI_DOUBLE, 0, 14, WORLD, MPI_STATUS_IGNORE);
  MPI_Mprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, WORLD, &message, MPI_STATUS_IGNORE);
  MPI_Mrecv(data[0], 64, MPI_DOUBLE, &message, MPI_STATUS_IGNORE);
  for (flag = 0; !flag;) MPI_Improbe(0, 16, WORLD, &flag, &message, MPI_STATUS_IGNORE);
  MPI_Imrecv(data[0], 64, MPI_DOUBLE, &message, requests);
  MPI_Wait(requests, MPI_STATUS_IGNORE);

  MPI_Irecv(data[0], 64, MPI_DOUBLE, 0, 999, WORLD, requests);
  MPI_Cancel(requests);
  MPI_Wait(requests, MPI_STATUS_IGNORE);
  post(1, requests); /* 17 */
  for (flag = 0; !flag;) MPI_Request_get_status(requests[0], &flag, MPI_STATUS_IGNORE);
  MPI_Request_free(requests);
  for (int tag = 18; tag <= 20; tag++) MPI_Recv(data[0], 64, MPI_DOUBLE, 0, tag, WORLD, &status);

  MPI_Recv_init(data[0], 64, MPI_DOUBLE, 0, MPI_ANY_TAG, WORLD, requests);
  for (int i = 0; i < 6; i++) {
    MPI_Start(requests);
    MPI_Wait(requests, MPI_STATUS_IGNORE);
  }
  MPI_Wait(requests, MPI_STATUS_IGNORE); /* inactive */
  MPI_Request_free(requests);
}

int main(int argc, char **argv) {
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(WORLD, &rank);
  MPI_Barrier(WORLD);
  (rank ? receiver : sender)();
  MPI_Sendrecv(data[0], 30, MPI_DOUBLE, rank, 30, data[1], 64, MPI_DOUBLE, rank, 30, WORLD,
               MPI_STATUS_IGNORE);
  MPI_Sendrecv_replace(data[0], 31, MPI_DOUBLE, rank ? MPI_PROC_NULL : 1, 31,
                       rank ? 0 : MPI_PROC_NULL, 31, WORLD, MPI_STATUS_IGNORE);
  MPI_Barrier(WORLD);
  MPI_Finalize();
  return 0;
}
