#include "counters/host.h"

#include <dirent.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "counters/counter_file.h"

/* Reading two clocks is never simultaneous: a smaller difference is no step. */
#define SMALLEST_CLOCK_STEP_NS (50 * NS_PER_MS)
enum { WAITS_PER_SWEEP = 50, MAX_KEPT_DESCRIPTORS = 16384 };

struct allocation {
  struct allocation *next;
  max_align_t data[];
};

int64_t host_now_ns(const struct host *host) {
  return clock_ns(CLOCK_MONOTONIC) + host->epoch_offset_ns;
}

void *host_allocate(struct host *host, size_t size) {
  struct allocation *allocation = calloc(1, sizeof *allocation + size);
  if (!allocation) pthread_exit(NULL);
  allocation->next = host->allocations;
  host->allocations = allocation;
  return allocation->data;
}

char *host_format(struct host *host, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
  va_end(arguments);
  char *text = host_allocate(host, size);
  va_start(arguments, format);
  vsnprintf(text, size, format, arguments);
  va_end(arguments);
  return text;
}

static int is_visible(const struct dirent *entry) { return entry->d_name[0] != '.'; }

const char **host_list(struct host *host, const char *folder) {
  struct dirent **entries = NULL;
  int count = scandir(folder, &entries, is_visible, versionsort);
  const char **names = host_allocate(host, (size_t)(count > 0 ? count + 1 : 1) * sizeof *names);
  for (int i = 0; i < count; i++) {
    names[i] = host_format(host, "%s", entries[i]->d_name);
    free(entries[i]);
  }
  free(entries);
  return names;
}

void host_add_probe(struct host *host, struct probe *probe,
                    void (*read)(struct probe *, struct host *), enum pace pace) {
  *probe = (struct probe){.read = read, .pace = pace};
  *(host->last_probe ? &host->last_probe->next : &host->probes) = probe;
  host->last_probe = probe;
}

void host_find_probes(struct host *host) {
  /* The rest of the process needs descriptors too. */
  struct rlimit limit = {0};
  getrlimit(RLIMIT_NOFILE, &limit);
  rlim_t share = limit.rlim_cur / 3;
  host->descriptors_left = share < MAX_KEPT_DESCRIPTORS ? (long)share : MAX_KEPT_DESCRIPTORS;

  host->thorough = true;
  host->waits_left = WAITS_PER_SWEEP;
  find_slingshot(host);
  find_rdma(host);
  find_ethernet(host);
  find_tcp(host);
  find_lustre(host);
  find_pressure(host);
  /* The agent reads these, so a list that names them is not at fault. */
  selection_has_scheduler(&host->selection);
}

/* After the first sweep, since Lustre's counters are known only by reading them. */
static void note_unknown_names(struct host *host) {
  for (size_t i = 0; i < host->selection.name_count; i++) {
    const struct listed_name *name = &host->selection.names[i];
    if (!name->found) problems_add(&host->problems, NULL, name->pattern, "on no device");
  }
}

void host_sweep(struct host *host, enum pace slowest, bool thorough) {
  host->sweep++;
  host->thorough = thorough;
  host->waits_left = thorough ? WAITS_PER_SWEEP : 0;
  int64_t before_ns = host_now_ns(host);
  int64_t step_ns = clock_ns(CLOCK_REALTIME) - before_ns;
  bool interrupted = host_now_ns(host) - before_ns > NS_PER_MS;
  if (!interrupted && llabs(step_ns - host->clock_step_ns) > SMALLEST_CLOCK_STEP_NS) {
    host->clock_step_ns = step_ns;
  }
  for (struct probe *probe = host->probes; probe; probe = probe->next) {
    if (probe->pace >= slowest) probe->read(probe, host);
  }
  if (host->sweep == 1) note_unknown_names(host);
  problems_report(&host->problems, &host->log);
}

void host_close(struct host *host) {
  files_close(host);
  log_close(&host->log);
  selection_free(&host->selection);
  while (host->allocations) {
    struct allocation *next = host->allocations->next;
    free(host->allocations);
    host->allocations = next;
  }
}
