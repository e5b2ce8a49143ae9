/*
 * The job of every real case. Each step hands a block from one rank to another, computes,
 * exchanges messages, may write, and ends in a reduction. Cases differ only in their settings, so
 * no name or line tells them apart.
 */
#define _GNU_SOURCE
#include <math.h>
#include <mpi.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include "board.h"

enum pattern { RING, HALO, PAIRS, ALL_TO_ALL, BROADCAST, TO_ONE };
enum { BUFFER_BYTES = 32 << 20 };

#define WORLD MPI_COMM_WORLD
#define STAGE __attribute__((noinline)) static void

static int rank, size, output = -1;
static char out[BUFFER_BYTES], in[BUFFER_BYTES];

/* Open MPI calls this when it is idle, if told to. Sleeping lets ranks outnumber the cores. */
int sched_yield(void) { return usleep((useconds_t)setting("nap_us")); }

/* Ranks that share cores sleep instead, like those that wait for an accelerator. */
STAGE compute(double duration) {
  if (duration <= 0) return;
  if (setting("naps")) {
    sleep_until(now() + duration);
    return;
  }
  volatile double sum = 0;
  for (double end = seconds(CLOCK_THREAD_CPUTIME_ID) + duration;
       seconds(CLOCK_THREAD_CPUTIME_ID) < end;) {
    for (int i = 0; i < 2000; i++) sum += i;
  }
}

STAGE hand_over(void) {
  int bytes = (int)setting("block_bytes"), taker = (int)setting("taker");
  int giver = (taker + 1) % size;
  if (bytes && rank == giver) MPI_Send(out, bytes, MPI_BYTE, taker, 1, WORLD);
  if (bytes && rank == taker) MPI_Recv(in, bytes, MPI_BYTE, giver, 1, WORLD, MPI_STATUS_IGNORE);
}

STAGE exchange(enum pattern pattern, int bytes, int centre) {
  int next = (rank + 1) % size, previous = (rank + size - 1) % size, count = 0;
  MPI_Request requests[MAX_RANKS];
  switch (pattern) {
    case RING:
      MPI_Sendrecv(out, bytes, MPI_BYTE, next, 0, in, bytes, MPI_BYTE, previous, 0, WORLD,
                   MPI_STATUS_IGNORE);
      break;
    case HALO:
      MPI_Irecv(in, bytes, MPI_BYTE, previous, 0, WORLD, &requests[0]);
      MPI_Irecv(in + bytes, bytes, MPI_BYTE, next, 2, WORLD, &requests[1]);
      MPI_Isend(out, bytes, MPI_BYTE, next, 0, WORLD, &requests[2]);
      MPI_Isend(out, bytes, MPI_BYTE, previous, 2, WORLD, &requests[3]);
      MPI_Waitall(4, requests, MPI_STATUSES_IGNORE);
      break;
    case PAIRS:
      if (rank % 2 == 0) MPI_Send(out, bytes, MPI_BYTE, rank ^ 1, 0, WORLD);
      MPI_Recv(in, bytes, MPI_BYTE, rank ^ 1, 0, WORLD, MPI_STATUS_IGNORE);
      if (rank % 2 == 1) MPI_Send(out, bytes, MPI_BYTE, rank ^ 1, 0, WORLD);
      break;
    case ALL_TO_ALL:
      MPI_Alltoall(out, bytes, MPI_BYTE, in, bytes, MPI_BYTE, WORLD);
      break;
    case BROADCAST:
      MPI_Bcast(in, bytes, MPI_BYTE, centre, WORLD);
      break;
    case TO_ONE:
      if (rank != centre) MPI_Isend(out, bytes, MPI_BYTE, centre, 0, WORLD, &requests[count++]);
      for (int peer = 0; rank == centre && peer < size; peer++) {
        if (peer == rank) continue;
        MPI_Irecv(in + peer * bytes, bytes, MPI_BYTE, peer, 0, WORLD, &requests[count++]);
      }
      MPI_Waitall(count, requests, MPI_STATUSES_IGNORE);
      break;
  }
}

static int open_for_writing(const char *folder, int number) {
  char path[64];
  snprintf(path, sizeof path, "%s/%d.%d", folder, rank, number);
  int file = open(path, O_WRONLY | O_CREAT, 0666);
  if (file < 0) err(1, "%s", path);
  return file;
}

static void put(int file, int bytes) {
  if (write(file, out, (size_t)bytes) != bytes) err(1, "write");
}

/* One round of requests, and more until `write_s` has passed. */
STAGE save(void) {
  int bytes = (int)setting("write_bytes"), files = (int)setting("files");
  if (setting("gathers")) {
    MPI_Gather(out, bytes, MPI_BYTE, in, bytes, MPI_BYTE, 0, WORLD);
    bytes *= size;
  }
  double end = now() + setting("write_s");
  do {
    if (output >= 0) put(output, bytes);
    for (int number = 1; number <= files; number++) {
      char path[64];
      struct stat status;
      snprintf(path, sizeof path, "data/%d.%d", rank, number);
      int absent = stat(path, &status);
      close(open_for_writing("data", number));
      if (!absent && number % 4 == 0) unlink(path);
    }
  } while (now() < end);
}

/* By system calls, which the recorder does not see. */
static double queued_s(void) {
  char text[80] = "";
  long file = syscall(SYS_openat, AT_FDCWD, "/proc/self/schedstat", O_RDONLY);
  syscall(SYS_read, file, text, sizeof text - 1);
  syscall(SYS_close, file);
  return atof(text + strcspn(text, " ")) / 1e9;
}

/* From step `cue_step` on, until the steps have lost `cue_loss_s` against those before. */
static int cue_after(int step, const struct entry *entry) {
  static double quiet_s, lost_s;
  int first = (int)setting("cue_step");
  double rest_s = now() - entry->began - entry->planned_s - (entry->written - entry->exchanged);
  if (step >= first) {
    lost_s += rest_s - quiet_s;
  } else if (step > 0) {
    quiet_s += rest_s / (first - 1);
  }
  return step + 1 >= first && (step < first || entry->cued) && lost_s < setting("cue_loss_s");
}

int main(int count, char **arguments) {
  map_board();
  prctl(PR_SET_TIMERSLACK, 1);
  MPI_Init(&count, &arguments);
  MPI_Comm_rank(WORLD, &rank);
  MPI_Comm_size(WORLD, &size);
  if (!setting("naps")) bind_to_core(rank);
  int steps = (int)setting("steps"), every = (int)setting("write_every");
  int bytes = (int)setting("bytes"), centre = (int)setting("centre"), rounds = 1, cued = 0;
  if (setting("write_bytes") && (rank == 0 || !setting("gathers"))) {
    output = open_for_writing("data", 0);
  }
  int progress = rank == 0 && setting("logs") ? open_for_writing(".", 0) : -1;
  srand48((long)setting("seed") * MAX_RANKS + rank);
  /* Makes the connections. */
  exchange(ALL_TO_ALL, 8, centre);
  MPI_Barrier(WORLD);

  for (int step = 0; step < steps; step++) {
    struct entry *entry = &board->ledger[rank][step];
    double work_s = setting("compute_s") * (1 + setting("wave") * sin(step / 5.0)) *
                    (1 + setting("jitter") * (2 * drand48() - 1));
    work_s *= 1 + setting_of("extra", rank);
    double early_s = work_s * setting_of("early", rank);
    *entry = (struct entry){.began = now(), .planned_s = work_s, .cued = cued};
    compute(early_s);
    entry->posted = now();
    hand_over();
    compute(work_s - early_s);
    entry->computed = now();
    enum pattern pattern = (enum pattern)setting(cued ? "cued_pattern" : "pattern");
    for (int round = 0; round < rounds; round++) exchange(pattern, bytes, centre);
    entry->exchanged = now();
    if (every && step % every == every - 1) save();
    if (progress >= 0) put(progress, 60);
    entry->written = now();

    double agreed[] = {0, rank == 0 && cue_after(step, entry)};
    agreed[0] = rounds * setting("exchange_s") / (entry->exchanged - entry->computed);
    MPI_Allreduce(MPI_IN_PLACE, agreed, 2, MPI_DOUBLE, MPI_MAX, WORLD);
    rounds = (int)agreed[0] + 1;
    cued = (int)agreed[1];
    if (rank == 0) board->cue = cued;
    entry->queued_s = queued_s();
    entry->ended = now();
  }
  if (rank == 0) board->cue = -1;
  if (output >= 0) close(output);
  return MPI_Finalize();
}
