#include "counters/sampler.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "counters/host.h"

#define SHORTEST_PERIOD_NS NS_PER_MS
#define FLUSH_NS NS_PER_S
#define PATIENCE_NS NS_PER_S
/* A hung file system must not hold up the job, but a first sweep of all counters takes a while. */
#define START_PATIENCE_NS (5 * NS_PER_S)
/* Slow counters are read at every tenth period, as far as that stays within these bounds. */
enum { SLOW_PERIODS = 10 };
#define SHORTEST_SLOW_NS (100 * NS_PER_MS)
#define LONGEST_SLOW_NS NS_PER_S

struct sampler {
  struct host host;
  char *root;
  int64_t period_ns;
  pthread_t thread;

  pthread_mutex_t lock; /* for what follows; never held during a sweep */
  pthread_cond_t changed;
  uint64_t asked, answered; /* thorough sweeps */
  bool stopping;
};

/* False once the monotonic deadline has passed. */
static bool wait_until(struct sampler *sampler, int64_t deadline_ns) {
  struct timespec deadline = {deadline_ns / NS_PER_S, deadline_ns % NS_PER_S};
  return pthread_cond_timedwait(&sampler->changed, &sampler->lock, &deadline) == 0;
}

static int64_t periods_per_slow_sweep(int64_t period_ns) {
  if (period_ns >= LONGEST_SLOW_NS) return 1;
  if (SLOW_PERIODS * period_ns > LONGEST_SLOW_NS) return LONGEST_SLOW_NS / period_ns;
  return SLOW_PERIODS * period_ns < SHORTEST_SLOW_NS ? SHORTEST_SLOW_NS / period_ns : SLOW_PERIODS;
}

/* Sweeps fall on a fixed grid, so they do not drift. Those that are missed are left out. */
static void *run(void *argument) {
  struct sampler *sampler = argument;
  struct host *host = &sampler->host;
  host_find_probes(host);
  const int64_t period_ns = sampler->period_ns, start_ns = clock_ns(CLOCK_MONOTONIC);
  int64_t next_tick = 0, next_slow_tick = 0, flushed_tick = 0;
  for (bool last = false; !last;) {
    pthread_mutex_lock(&sampler->lock);
    while (sampler->asked == sampler->answered &&
           wait_until(sampler, start_ns + next_tick * period_ns)) {
    }
    uint64_t asked = sampler->asked;
    bool thorough = asked != sampler->answered;
    last = sampler->stopping;
    pthread_mutex_unlock(&sampler->lock);

    int64_t tick = (clock_ns(CLOCK_MONOTONIC) - start_ns) / period_ns;
    bool slow = thorough || tick >= next_slow_tick;
    if (slow) next_slow_tick = tick + periods_per_slow_sweep(period_ns);
    host_sweep(host, slow ? PACE_SLOW : PACE_FAST, thorough);
    next_tick = (clock_ns(CLOCK_MONOTONIC) - start_ns) / period_ns + 1;
    if (thorough || (next_tick - flushed_tick) * period_ns > FLUSH_NS) {
      log_flush(&host->log);
      flushed_tick = tick;
    }
    if (thorough) {
      pthread_mutex_lock(&sampler->lock);
      sampler->answered = asked;
      pthread_cond_broadcast(&sampler->changed);
      pthread_mutex_unlock(&sampler->lock);
    }
  }
  return NULL;
}

/* Waits for the thorough sweeps asked for so far. Called with the lock, which it gives up. */
static bool await_answer(struct sampler *sampler, int64_t patience_ns) {
  uint64_t asked = sampler->asked;
  int64_t deadline_ns = clock_ns(CLOCK_MONOTONIC) + patience_ns;
  pthread_cond_broadcast(&sampler->changed);
  while (sampler->answered < asked && wait_until(sampler, deadline_ns)) {
  }
  bool answered = sampler->answered >= asked;
  pthread_mutex_unlock(&sampler->lock);
  return answered;
}

static void destroy(struct sampler *sampler) {
  host_close(&sampler->host);
  free(sampler->root);
  free(sampler);
}

static bool open_host(struct sampler *sampler, const struct sampler_options *options) {
  struct host *host = &sampler->host;
  host->log.fd = -1;
  host->root = sampler->root = strdup(options->root ? options->root : "");
  int64_t now_ns = clock_ns(CLOCK_REALTIME);
  host->epoch_offset_ns = now_ns - clock_ns(CLOCK_MONOTONIC);
  const char *counters = options->counters && *options->counters ? options->counters : "default";
  int error = selection_load(&host->selection, counters) ? 0 : errno;
  if (error) host->selection.set = SET_DEFAULT;
  errno = 0;
  if (!host->root || (host->selection.set == SET_NONE && !host->selection.name_count) ||
      !log_open(&host->log, options->output, options->host,
                (uint64_t)now_ns ^ (uint64_t)getpid() << 40)) {
    return false;
  }
  if (error) {
    log_warning(&host->log, "cannot read the counter list %s (%s); the default set was sampled",
                counters, strerror(error));
  }
  if (*host->root && access(host->root, X_OK) != 0) {
    log_warning(&host->log, "cannot read the counter root %s (%s)", host->root, strerror(errno));
  }
  return true;
}

/* The thread takes no signals: they are for the process that it lives in. */
static bool start_thread(struct sampler *sampler) {
  pthread_condattr_t attributes;
  pthread_condattr_init(&attributes);
  pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
  pthread_cond_init(&sampler->changed, &attributes);
  pthread_mutex_init(&sampler->lock, NULL);
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  errno = pthread_create(&sampler->thread, NULL, run, sampler);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  return errno == 0;
}

struct sampler *sampler_start(const struct sampler_options *options) {
  struct sampler *sampler = calloc(1, sizeof *sampler);
  if (!sampler) return NULL;
  sampler->period_ns =
      options->period_ns > SHORTEST_PERIOD_NS ? options->period_ns : SHORTEST_PERIOD_NS;
  sampler->asked = 1;
  if (!open_host(sampler, options) || !start_thread(sampler)) {
    int error = errno;
    destroy(sampler);
    errno = error;
    return NULL;
  }
  pthread_mutex_lock(&sampler->lock);
  await_answer(sampler, START_PATIENCE_NS);
  return sampler;
}

void sampler_poke(struct sampler *sampler) {
  if (!sampler) return;
  pthread_mutex_lock(&sampler->lock);
  sampler->asked++;
  await_answer(sampler, PATIENCE_NS);
}

void sampler_stop(struct sampler *sampler) {
  if (!sampler) return;
  pthread_mutex_lock(&sampler->lock);
  sampler->asked++;
  sampler->stopping = true;
  if (await_answer(sampler, PATIENCE_NS)) {
    pthread_join(sampler->thread, NULL);
    destroy(sampler);
  } else {
    pthread_detach(sampler->thread); /* it is stuck in a read, and still needs its memory */
  }
}
