/*
 * Emulates four counters of a Slingshot adapter. A second into the job's traffic, another job
 * congests the fabric for two more: the switch pauses this sender, and some packets are resent.
 * Usage: emulator FABRIC_FILE TELEMETRY_FOLDER
 */
#include <time.h>

#include "fabric.h"

enum { QUIET_MS = 1000, CONGESTED_MS = 2000, PAUSE_PERCENT = 75, TICK_MS = 5 };
enum { NS_PER_MS = 1000000 }; /* and cycles: the clock of Cassini 1 runs at 1 GHz */

static void publish(int folder, const char *name, long long value, struct timespec now) {
  int fd = openat(folder, name, O_WRONLY | O_CREAT, 0666);
  if (fd < 0 || dprintf(fd, "%lld@%lld.%09ld\n", value, (long long)now.tv_sec, now.tv_nsec) < 0) {
    perror(name);
    exit(1);
  }
  close(fd);
}

int main(int argc, char **argv) {
  if (argc != 3) return 2;
  struct fabric *fabric = fabric_map(argv[1]);
  int folder = open(argv[2], O_RDONLY | O_DIRECTORY);
  long long before_ns = 0, traffic_ns = 0, paused_cycles = 0, retries = 0;
  for (;;) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    long long now_ns = now.tv_sec * 1000LL * NS_PER_MS + now.tv_nsec;
    long long passed_ns = before_ns ? now_ns - before_ns : 0;
    before_ns = now_ns;
    paused_cycles += passed_ns * fabric->pause_percent / 100;
    retries += fabric->pause_percent > 0;
    if (fabric->bytes > 0) traffic_ns += passed_ns;
    long long congested_ms = traffic_ns / NS_PER_MS - QUIET_MS;
    fabric->pause_percent = congested_ms >= 0 && congested_ms < CONGESTED_MS ? PAUSE_PERCENT : 0;

    publish(folder, "hni_sts_tx_ok_octets", fabric->bytes, now);
    publish(folder, "hni_tx_paused_1", paused_cycles, now);
    publish(folder, "hni_rx_paused_1", 0, now);
    publish(folder, "pct_retry_srb_requests", retries, now);
    nanosleep(&(struct timespec){.tv_nsec = TICK_MS * NS_PER_MS}, NULL);
  }
}
