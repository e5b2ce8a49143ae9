/*
 * Writes the raw recording of a synthetic job: a ring with one rank on each host, whose clocks are
 * up to a second and 50 ppm off. Usage: synthetic_hosts FOLDER HOSTS CALLS
 */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/stream.h"

enum { STEP_NS = 100000, CALLS_PER_STEP = 4, BYTES = 8192 };
enum { IRECV, ISEND, WAITALL, ALLREDUCE };

uint64_t clock_identity = 1;

static struct stream stream;
static uint8_t *at = stream.bytes;
static uint64_t tick;
static int64_t offset_ns;
static double rate;
static int fd;

/* Ticks are true nanoseconds, and the host's own clocks are the wrong ones. */
struct anchor clock_anchor(void) {
  int64_t elapsed = (int64_t)((double)tick * rate);
  return (struct anchor){tick, elapsed, INT64_C(1700000000) * NS_PER_S + offset_ns + elapsed};
}

static void save(void) {
  size_t length = (size_t)(at - stream.bytes);
  if (stream_write_block(fd, &stream, 0, stream.base, stream.bytes, length)) exit(1);
  stream.base += length;
  at = stream.bytes;
}

static void call(int slot, uint64_t start, uint64_t end) {
  at = put_ticks(put_ticks(put(at, R_CALL + slot), start - tick), end - start);
  tick = end;
}

static void operation(enum record_type type, int difference) {
  at = put_signed(put(at, type), difference);
}

/* All calls that wait end after every rank has begun them. */
static void step(int rank, int hosts, long number) {
  uint64_t base = (uint64_t)number * STEP_NS, start = base + (uint64_t)(rand() % 20000);
  operation(R_POST, 1);
  at = put_effect(at, (struct effect){R_EXPECT, 0, NONE, 0, NONE});
  call(IRECV, start, start + 100 + rand() % 200);
  operation(R_POST, 1);
  at = put_effect(at, (struct effect){R_SEND, 0, (rank + 1) % hosts, 1, BYTES});
  call(ISEND, tick + 50, tick + 500 + rand() % 500);
  operation(R_RECEIVED, -1);
  at = put(put(put(at, (uint64_t)((rank + hosts - 1) % hosts)), 1), BYTES);
  operation(R_DONE, 1);
  call(WAITALL, tick + 50, base + 24000 + rand() % 5000);
  uint64_t entry = tick + 50, leaving = base + 35000 + rand() % 5000;
  at = put_effect(at, (struct effect){R_FANOUT, 0, NONE, TO_OTHERS, 8});
  at = put_effect(at, (struct effect){R_ABOUT, 0, NONE, 0, 8});
  if (number % 8 == 0) {
    at = put(put(put(put(at, R_SYNC), 0), (uint64_t)number), AWAITED | WAITS);
    at = put(put(at, entry), leaving - entry);
  }
  call(ALLREDUCE, entry, leaving);
}

static void write_thread(int rank, int hosts, long steps) {
  static const char *const names[] = {"MPI_Irecv", "MPI_Isend", "MPI_Waitall", "MPI_Allreduce"};
  for (int slot = 0; slot < CALLS_PER_STEP; slot++) {
    at = put_text(put(put(put(put(put(put(at, R_SLOT), slot), API_MPI), 0), 0), 0), names[slot]);
  }
  for (long number = 1; number <= steps; number++) {
    step(rank, hosts, number);
    if (at - stream.bytes > STREAM_BYTES - MAX_RECORD) save();
  }
  save();
}

static void write_definitions(const char *host, struct anchor start, int rank, int hosts) {
  at = put(put(put(at, R_PROCESS), (uint64_t)getpid()), start.tick);
  at = put(put(at, (uint64_t)start.monotonic_ns), (uint64_t)start.realtime_ns);
  at = put_text(put_text(at, host), "synthetic");
  at = put_text(put(put(put(put(at, R_RANK), rank), hosts), 0), "");
  at = put_signed(put(put(put(at, R_MEMBERS), hosts), 1), 1);
  at = put(put(put(put(at, R_COMM), 0), 0), hosts);
  at = put(put(at, R_EXIT), tick);
  save();
}

int main(int argc, char **argv) {
  if (argc != 4 || chdir(argv[1])) return 2;
  int hosts = atoi(argv[2]);
  for (int rank = 0; rank < hosts; rank++) {
    char host[32], file[64];
    snprintf(host, sizeof host, "synthetic%04d", rank);
    snprintf(file, sizeof file, "%s.trace", host);
    fd = open(file, O_WRONLY | O_CREAT | O_TRUNC, 0666);
    offset_ns = rand() % (2 * NS_PER_S) - NS_PER_S;
    rate = 1 + (rand() % 101 - 50) / 1e6;
    tick = 0;
    struct anchor start = clock_anchor();
    stream.process = (uint64_t)rank + 1;
    stream.number = 1, stream.base = 0;
    write_thread(rank, hosts, atol(argv[3]) / CALLS_PER_STEP / hosts + 1);
    stream.number = DEFINITIONS_STREAM, stream.base = 0;
    write_definitions(host, start, rank, hosts);
    close(fd);
  }
  return 0;
}
