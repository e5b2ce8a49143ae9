/* System calls that pass by every preloaded wrapper, ours too, and cannot cancel a thread. */
#ifndef WEFT_KERNEL_H
#define WEFT_KERNEL_H

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Headers may be older than the kernel. These numbers are the same on every architecture. */
#ifndef SYS_pidfd_open
#define SYS_pidfd_open 434
#endif
#ifndef SYS_close_range
#define SYS_close_range 436
#endif

/* Tables by descriptor end here, at the kernel's usual limit. */
enum { MAX_FDS = 1 << 20 };

static inline int kernel_open(const char *path, int flags) {
  return (int)syscall(SYS_openat, AT_FDCWD, path, flags | O_CLOEXEC, 0666);
}

static inline void kernel_close(int fd) { syscall(SYS_close, fd); }

static inline void kernel_close_from(int first) {
  if (!syscall(SYS_close_range, first, ~0U, 0)) return;
  for (long fd = sysconf(_SC_OPEN_MAX); fd-- > first;) kernel_close((int)fd);
}

/* Fills `text` with the start of a file, and gives it. Empty if the file cannot be read. */
static inline char *kernel_read_text(const char *path, char *text, size_t size) {
  int fd = kernel_open(path, O_RDONLY);
  long length = fd < 0 ? 0 : syscall(SYS_read, fd, text, size - 1);
  text[length < 0 ? 0 : length] = '\0';
  if (fd >= 0) kernel_close(fd);
  return text;
}

static inline int kernel_stat(const char *path, struct stat *status) {
  return (int)syscall(SYS_newfstatat, AT_FDCWD, path, status, 0);
}

#endif
