/* System calls that pass by every preloaded wrapper, ours too, and cannot cancel a thread. */
#ifndef WEFT_KERNEL_H
#define WEFT_KERNEL_H

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Tables by descriptor end here, at the kernel's usual limit. */
enum { MAX_FDS = 1 << 20 };

static inline int kernel_open(const char *path, int flags) {
  return (int)syscall(SYS_openat, AT_FDCWD, path, flags | O_CLOEXEC, 0666);
}

static inline void kernel_close(int fd) { syscall(SYS_close, fd); }

static inline int kernel_stat(const char *path, struct stat *status) {
  return (int)syscall(SYS_newfstatat, AT_FDCWD, path, status, 0);
}

#endif
