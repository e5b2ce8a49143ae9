/* The probes of one host, and what they share. Only the sampler's thread uses it. */
#ifndef WEFT_HOST_H
#define WEFT_HOST_H

#include "common/clock.h"
#include "counters/counter_log.h"
#include "counters/problems.h"
#include "counters/selection.h"

struct host;

/* Reads one or more counters. It is the first member of a struct with the probe's own state. */
struct probe {
  void (*read)(struct probe *probe, struct host *host);
  enum pace pace;
  struct probe *next;
};

struct host {
  const char *root;
  struct selection selection;
  struct counter_log log;
  struct problems problems;
  struct probe *probes, *last_probe;
  struct allocation *allocations;
  int64_t epoch_offset_ns; /* from the monotonic clock */

  uint64_t sweep;        /* counts from 1 */
  bool thorough;         /* a first or last sweep, which no later one can make up for */
  int64_t clock_step_ns; /* how far the real-time clock has been set since the start */

  /* Of counter_file.c. */
  struct counter_file *files;
  struct counter_folder *folder; /* of the file added last */
  long descriptors_left;
  int waits_left;
  struct bytes text;
};

/* Adds the probes for what the host has. */
void find_slingshot(struct host *host);
void find_rdma(struct host *host);
void find_ethernet(struct host *host);
void find_tcp(struct host *host);
void find_lustre(struct host *host);
void find_pressure(struct host *host);

void host_find_probes(struct host *host);
/* Reads the probes whose pace is at least `slowest`. */
void host_sweep(struct host *host, enum pace slowest, bool thorough);
void host_close(struct host *host);

/* Since the epoch, and steady even if the clock is set. */
int64_t host_now_ns(const struct host *host);

/* These live as long as the host. If memory runs out, they end the sampler's thread. */
void *host_allocate(struct host *host, size_t size);
char *host_format(struct host *host, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* The names in a folder, in natural order, ended by NULL; none if it cannot be read. */
const char **host_list(struct host *host, const char *folder);

void host_add_probe(struct host *host, struct probe *probe,
                    void (*read)(struct probe *, struct host *), enum pace pace);

#endif
