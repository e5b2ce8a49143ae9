/* Calls functions that are newer than glibc 2.28 if it finds them, and prints their answers. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

int main(void) {
  int (*stat_at)(int, const char *, struct stat *, int) = dlsym(RTLD_DEFAULT, "fstatat64");
  int (*stat_link)(const char *, struct stat *) = dlsym(RTLD_DEFAULT, "lstat");
  void (*close_from)(int) = dlsym(RTLD_DEFAULT, "closefrom");
  struct stat status;
  if (stat_at && !stat_at(AT_FDCWD, "/proc/self", &status, 0) && S_ISDIR(status.st_mode)) {
    puts("folder");
  }
  if (stat_link && !stat_link("/proc/self", &status) && S_ISLNK(status.st_mode)) puts("link");
  int fd = dup(STDOUT_FILENO);
  if (close_from) close_from(fd);
  if (fcntl(fd, F_GETFD) < 0) puts("closed");
  return 0;
}
