#include "recorder/io/files.h"

#include <errno.h>
#include <limits.h>
#include <pthread.h>

#include "common/kernel.h"
#include "recorder/definitions.h"
#include "recorder/io/paths.h"
#include "recorder/thread.h"
#include "recorder/throttle/descriptors.h"

enum { UNKNOWN = 0, KNOWN = 2, LOWEST_ADDRESS = 4096 };

/* UNKNOWN, or the file plus KNOWN. Pages that no descriptor reaches are never touched. */
static _Atomic uint32_t files[MAX_FDS];
static _Atomic unsigned fd_limit;

/* Not on the stack, which in a signal handler may be smaller than a path. */
static char path[PATH_MAX];
static pthread_mutex_t path_lock = PTHREAD_MUTEX_INITIALIZER;

static uint32_t entry_of(word fd) {
  return (unsigned)fd < MAX_FDS ? atomic_load_explicit(&files[(unsigned)fd], memory_order_relaxed)
                                : UNKNOWN;
}

static void remember(int fd, int32_t file) {
  if (fd >= MAX_FDS) return;
  unsigned limit = fd_limit;
  while (limit <= (unsigned)fd && !atomic_compare_exchange_weak(&fd_limit, &limit, fd + 1))
    continue;
  files[fd] = (uint32_t)file + KNOWN;
}

static int32_t name_file(int fd, const char *name) {
  if (!process_is_self()) return NONE;
  int saved_errno = errno;
  thread_shield(true);
  pthread_mutex_lock(&path_lock);
  bool named = name ? path_absolute(path, fd, name) : path_of_fd(path, fd);
  int32_t file = named && path_is_storage(path) ? define_text(path) : NONE;
  pthread_mutex_unlock(&path_lock);
  /* A descriptor that is not open may be opened by a call that has no wrapper. */
  if (!name && (named || syscall(SYS_fcntl, fd, F_GETFD) >= 0)) remember(fd, file);
  thread_shield(false);
  errno = saved_errno;
  return file;
}

int32_t file_of_fd(word fd) {
  uint32_t entry = entry_of(fd);
  if (entry != UNKNOWN) return (int32_t)(entry - KNOWN);
  return (int)fd < 0 ? NONE : name_file((int)fd, NULL);
}

int32_t file_at(word dir, word name) {
  /* The kernel answers a null or negative pointer with EFAULT, and so must we. */
  return name >= LOWEST_ADDRESS && *(const char *)name ? name_file((int)dir, (const char *)name)
                                                       : NONE;
}

int32_t file_if_known(word fd) {
  uint32_t entry = entry_of(fd);
  return entry != UNKNOWN && process_is_self() ? (int32_t)(entry - KNOWN) : NONE;
}

void file_opened(word fd, int32_t file) {
  if (file == NONE) {
    file_closed(fd);
  } else if ((int)fd >= 0) {
    pacing_forget((unsigned)fd, (unsigned)fd);
    remember((int)fd, file);
  }
}

void file_closed(word fd) {
  pacing_forget((unsigned)fd, (unsigned)fd);
  if (entry_of(fd) != UNKNOWN && process_is_self()) files[(unsigned)fd] = UNKNOWN;
}

void files_closed(unsigned first, unsigned last) {
  pacing_forget(first, last);
  if (!process_is_self()) return;
  for (unsigned fd = first; fd < fd_limit && fd <= last; fd++) files[fd] = UNKNOWN;
}

void files_forget(void) {
  path_lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
  files_closed(0, UINT_MAX);
}
