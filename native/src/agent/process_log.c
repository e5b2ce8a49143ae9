#include "agent/process_log.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "agent/libraries.h"
#include "common/clock.h"
#include "common/kernel.h"
#include "counters/counter_log.h"
#include "counters/selection.h"

/* Descriptors below this stay open, which makes a reading several times cheaper. */
enum { KEPT_DESCRIPTORS = 512 };
/* Between a process's readings, for each process on the host: the cost does not grow with them. */
#define PAUSE_PER_PROCESS_NS (8 * NS_PER_MS)

struct reading {
  int64_t time_ns;
  uint64_t run_ns, wait_ns;
};

struct observed {
  pid_t pid;
  int fd;
  char device[24];
  struct channel run, wait;
  struct reading last; /* its time is 0 if there is none */
  struct library_search search;
};

static struct sampler_options options;
static struct counter_log counter_log = {.fd = -1};
static bool scheduler_wanted, unflushed, warned;
static int64_t epoch_offset_ns, process_count;

/* Over all processes. Time counts only between readings that differ: an idle shell adds none. */
static struct {
  int64_t start_ns;
  uint64_t active_ns, wait_ns;
} sum;
static struct channel sum_active = {.device = "cpu", .name = "job_active_ns"},
                      sum_wait = {.device = "cpu", .name = "job_run_wait_ns"};

static int64_t now_ns(void) { return clock_ns(CLOCK_MONOTONIC) + epoch_offset_ns; }

/* Not before there is something to write: a recording without counters has no such file. */
static bool open_log(void) {
  if (counter_log.fd < 0) {
    log_open(&counter_log, options.output, options.host,
             (uint64_t)now_ns() ^ (uint64_t)getpid() << 40);
  }
  return unflushed = counter_log.fd >= 0;
}

static bool read_scheduler(struct observed *process, struct reading *reading) {
  char text[80];
  if (process->fd < 0) {
    snprintf(text, sizeof text, "/proc/%d/schedstat", process->pid);
    process->fd = kernel_open(text, O_RDONLY);
    if (process->fd < 0) return false;
  }
  ssize_t length = pread(process->fd, text, sizeof text - 1, 0);
  if (process->fd >= KEPT_DESCRIPTORS) {
    close(process->fd);
    process->fd = -1;
  }
  text[length < 0 ? 0 : length] = '\0';
  uint64_t turns;
  *reading = (struct reading){.time_ns = now_ns()};
  /* A kernel that keeps no statistics gives zeros. */
  return sscanf(text, "%" SCNu64 " %" SCNu64 " %" SCNu64, &reading->run_ns, &reading->wait_ns,
                &turns) == 3 &&
         turns > 0;
}

static void log_process(struct observed *process, struct reading reading) {
  log_reading(&counter_log, &process->run, reading.time_ns, reading.run_ns);
  log_reading(&counter_log, &process->wait, reading.time_ns, reading.wait_ns);
}

static void log_sum(int64_t time_ns, uint64_t active_ns, uint64_t wait_ns) {
  log_reading(&counter_log, &sum_active, time_ns, active_ns);
  log_reading(&counter_log, &sum_wait, time_ns, wait_ns);
}

static void log_scheduler(struct observed *process) {
  struct reading now, last = process->last;
  if (!read_scheduler(process, &now) || !open_log()) return;
  if (last.time_ns && now.run_ns >= last.run_ns && now.wait_ns >= last.wait_ns) {
    if (!process->run.frame_number) log_process(process, last);
    if (!sum.start_ns || last.time_ns < sum.start_ns) sum.start_ns = last.time_ns;
    if (now.run_ns > last.run_ns) sum.active_ns += (uint64_t)(now.time_ns - last.time_ns);
    sum.wait_ns += now.wait_ns - last.wait_ns;
  }
  log_process(process, now);
  process->last = now;
}

void process_log_start(const struct sampler_options *given) {
  struct selection selection;
  options = *given;
  epoch_offset_ns = clock_ns(CLOCK_REALTIME) - clock_ns(CLOCK_MONOTONIC);
  if (!selection_load(&selection, options.counters)) selection.set = SET_DEFAULT;
  scheduler_wanted = selection_has_scheduler(&selection);
  selection_free(&selection);
}

struct observed *process_log_add(pid_t pid) {
  struct observed *process = malloc(sizeof *process);
  if (!process) return NULL;
  *process = (struct observed){.pid = pid,
                               .fd = -1,
                               .run = {.device = process->device, .name = "run_ns"},
                               .wait = {.device = process->device, .name = "run_wait_ns"}};
  snprintf(process->device, sizeof process->device, "pid:%d", pid);
  struct reading first;
  if (scheduler_wanted && read_scheduler(process, &first)) process->last = first;
  process_count++;
  return process;
}

void process_log_read(struct observed *process, bool ending) {
  if (!process) return;
  bool due = now_ns() - process->last.time_ns >= process_count * PAUSE_PER_PROCESS_NS;
  if (scheduler_wanted && (ending || due)) log_scheduler(process);

  const char *library = warned ? NULL : find_unseen_library(process->pid, &process->search, ending);
  if (library && open_log()) {
    log_reading(&counter_log, &(struct channel){.device = "library", .name = library}, now_ns(), 1);
    warned = true;
  }
}

void process_log_remove(struct observed *process) {
  if (!process) return;
  /* This works until the parent has collected it. Those that were never logged stay out. */
  if (process->run.frame_number) log_scheduler(process);
  if (process->fd >= 0) close(process->fd);
  free(process);
  process_count--;
}

void process_log_flush(void) {
  if (!unflushed) return;
  if (sum.start_ns) {
    if (!sum_wait.frame_number) log_sum(sum.start_ns, 0, 0);
    log_sum(now_ns(), sum.active_ns, sum.wait_ns);
  }
  log_flush(&counter_log);
  unflushed = false;
}
