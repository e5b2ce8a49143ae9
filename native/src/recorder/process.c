#include "recorder/process.h"

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/channel.h"
#include "common/hash.h"
#include "common/kernel.h"
#include "common/settings.h"
#include "recorder/call.h"
#include "recorder/definitions.h"
#include "recorder/io/files.h"
#include "recorder/launchers.h"
#include "recorder/modules.h"
#include "recorder/mpi/library.h"
#include "recorder/next.h"
#include "recorder/throttle/throttle.h"

struct process process;

static _Atomic(enum mode) unpaused_mode;

static void take_identity(void) {
  process.pid = getpid();
  process.start = clock_anchor();
  process.id = (hash_text(clock_identity, settings.host) + process.start.tick) * 0x400001 +
               (uint64_t)process.pid;
}

static void change_mode(enum mode mode) {
  enum mode old = process.mode;
  while (old != MODE_OFF && !atomic_compare_exchange_weak(&process.mode, &old, mode)) continue;
}

void process_stop_tracing(void) {
  enum mode tracing = MODE_TRACE;
  unpaused_mode = MODE_TOTALS;
  atomic_compare_exchange_strong(&process.mode, &tracing, MODE_TOTALS);
}

void process_pause(bool paused) {
  if (paused && process_mode() != MODE_PAUSED) process.pauses++;
  change_mode(paused ? MODE_PAUSED : unpaused_mode);
}

void process_print_warning(const char *text) {
  if (!channel_send(MESSAGE_WARNING, text, STDERR_FILENO)) {
    char line[sizeof(struct message) + 32];
    int length = snprintf(line, sizeof line, "weft: warning: %.500s\n", text);
    syscall(SYS_write, STDERR_FILENO, line, length);
  }
}

void process_stop_recording(int write_error) {
  if (atomic_exchange(&process.mode, MODE_OFF) == MODE_OFF) return;
  /* A write that fills the disk, or meets a limit, falls short without naming the cause. */
  bool full = write_error == ENOSPC || write_error == EDQUOT || write_error == EFBIG;
  char text[sizeof(struct message)];
  snprintf(text, sizeof text, "cannot write to %.300s (%s); the job goes on unrecorded",
           settings.output, full ? "no space left, or over a quota" : strerror(write_error));
  process_print_warning(text);
}

bool process_is_self(void) { return getpid() == process.pid; }

void process_save(void) {
  int saved_errno = errno;
  writers_save_all();
  if (process.is_rank) channel_send(MESSAGE_SAMPLE, "", -1);
  errno = saved_errno;
}

static void restart_in_child(void) {
  int saved_errno = errno;
  take_identity();
  process.forked = true;
  process.is_rank = false;
  threads_forget();
  writers_forget();
  definitions_forget();
  files_forget();
  mpi_forget();
  errno = saved_errno;
}

static bool find_own_path(char *path) {
  Dl_info self;
  return dladdr(&process, &self) && realpath(self.dli_fname, path);
}

static void begin_throttling(const char *program) {
  char path[PATH_MAX];
  if (!is_launcher(program)) {
    throttle_start();
  } else if (find_own_path(path)) {
    launcher_forward(path);
  }
}

static void begin_recording(const char *program) {
  char path[PATH_MAX];
  bool joined = false;
  clock_choose();
  if (find_own_path(path)) {
    if (is_launcher(program)) launcher_forward(path);
    *strrchr(path, '/') = '\0';
    joined = channel_join(path);
  }
  if (is_launcher(program) || !threads_prepare() ||
      pthread_atfork(modules_list, NULL, restart_in_child))
    return;
  take_identity();
  process.budget_bytes = settings.max_bytes;
  if (!joined) define_warning("weft-agent did not start, so counters are missing");
  process.mode = unpaused_mode = settings.profile ? MODE_TOTALS : MODE_TRACE;
}

__attribute__((constructor)) static void start(void) {
  int saved_errno = errno;
  const char *program = program_invocation_short_name;
  next_resolve_io();
  if (strcmp(program, "weft-agent")) {
    if (settings_load(setting(ENV_OUTPUT))) begin_recording(program);
    if (throttle_is_wanted()) begin_throttling(program);
  }
  errno = saved_errno;
}

/*
 * Other threads may run on, and libraries that end later may still write files (gfortran's does).
 * So nothing is torn down: calls after this are saved one by one.
 */
__attribute__((destructor)) static void finish(void) {
  if (process_mode() == MODE_OFF || process.exiting || !process_is_self()) return;
  int saved_errno = errno;
  struct thread *self = current_thread;
  enum inside was_inside = self ? self->inside : INSIDE_NOTHING;
  process.exiting = true;
  /* Otherwise this is an abort or a signal handler, and the thread's state may be half changed. */
  if (was_inside == INSIDE_NOTHING) {
    thread_shield(true);
    if (self) thread_settle(self);
    define_exit();
    thread_shield(false);
  }
  process_save();
  errno = saved_errno;
}

IO_NEXT(_exit, "_exit");

/* Shells and forked children end this way, which runs no destructor. */
EXPORT void _exit(int status) {
  finish();
  void (*real)(int) = next_of(&next__exit);
  for (;;) real(status);
}

EXPORT void _Exit(int status) { _exit(status); }
