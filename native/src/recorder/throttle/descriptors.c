#include "recorder/throttle/descriptors.h"

#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <string.h>
#include <sys/mman.h>

#include "common/kernel.h"
#include "recorder/io/paths.h"

enum { UNKNOWN = 0 };

/* Programs and their own data. Not all of /usr, under which some sites mount their storage. */
static const char SOFTWARE[] =
    "/bin\n/lib\n/lib64\n/usr/bin\n/usr/include\n/usr/lib\n/usr/lib64\n/usr/libexec\n/usr/share\n"
    "/usr/local/bin\n/usr/local/lib\n/usr/local/lib64\n/usr/local/share";

static _Atomic unsigned char known[MAX_FDS];
static _Atomic unsigned known_limit;
static const char *folders;
static pid_t owner;

static void take_ownership(void) { owner = getpid(); }

void descriptors_prepare(const char *lines) {
  folders = *lines ? strdup(lines) : NULL;
  take_ownership();
  pthread_atfork(NULL, NULL, take_ownership);
}

static bool is_under_any(const char *path, const char *lines) {
  while (*lines) {
    size_t length = strcspn(lines, "\n");
    if (!strncmp(path, lines, length) && (length == 1 || path[length] == '/' || !path[length])) {
      return true;
    }
    lines += length + (lines[length] == '\n');
  }
  return false;
}

/* As libm.so, libm.so.6 or os.pyc. */
static bool has_library_name(const char *path) {
  for (const char *dot = strrchr(path, '/'); (dot = strchr(dot + 1, '.'));) {
    if (!strcmp(dot, ".pyc") || !strcmp(dot, ".so")) return true;
    if (!strncmp(dot, ".so.", 4) && !dot[4 + strspn(dot + 4, "0123456789.")]) return true;
  }
  return false;
}

static bool is_paced(int fd, const char *path) {
  if (!path_is_storage(path)) return false;
  if (folders) return is_under_any(path, folders);
  bool software = is_under_any(path, SOFTWARE) || has_library_name(path);
  return !software || (syscall(SYS_fcntl, fd, F_GETFL) & O_ACCMODE) != O_RDONLY;
}

static int classify(int fd) {
  struct stat status;
  if (syscall(SYS_fstat, fd, &status)) return UNKNOWN;
  if (!S_ISREG(status.st_mode) && !S_ISFIFO(status.st_mode)) return UNPACED;
  /* Not on the stack, which in a signal handler may be smaller than a path. */
  char *path = mmap(NULL, PATH_MAX, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (path == MAP_FAILED) return UNKNOWN;
  bool paced = path_of_fd(path, fd) && is_paced(fd, path);
  munmap(path, PATH_MAX);
  return !paced ? UNPACED : S_ISREG(status.st_mode) ? PACED_FILE : PACED_PIPE;
}

static void remember(unsigned fd, int pacing) {
  /* The child of a vfork shares this memory, but not the descriptors. */
  if (fd >= MAX_FDS || getpid() != owner) return;
  unsigned limit = known_limit;
  while (limit <= fd && !atomic_compare_exchange_weak(&known_limit, &limit, fd + 1)) continue;
  known[fd] = (unsigned char)pacing;
}

enum pacing pacing_of(int fd) {
  int pacing = (unsigned)fd < MAX_FDS ? known[fd] : UNKNOWN;
  if (pacing != UNKNOWN) return pacing;
  int saved_errno = errno;
  pacing = classify(fd);
  if (pacing != UNKNOWN) remember((unsigned)fd, pacing);
  errno = saved_errno;
  return pacing == UNKNOWN ? UNPACED : pacing;
}

void pacing_forget(unsigned first, unsigned last) {
  for (unsigned fd = first; fd < known_limit && fd <= last; fd++) known[fd] = UNKNOWN;
}
