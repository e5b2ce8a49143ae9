#include "recorder/io/stand_ins.h"

#include <string.h>

#include "common/kernel.h"

static int stat_at(int dir, const char *path, struct stat *status, int flags) {
  return (int)syscall(SYS_newfstatat, dir, path, status, flags);
}

static int stat_link(const char *path, struct stat *status) {
  return stat_at(AT_FDCWD, path, status, AT_SYMLINK_NOFOLLOW);
}

static int close_between(unsigned first, unsigned last, int flags) {
  return (int)syscall(SYS_close_range, first, last, flags);
}

void *stand_in_for(const char *symbol) {
  static const struct {
    const char *symbol;
    void *function;
  } all[] = {
      /* From glibc 2.33. */
      {"stat", kernel_stat},
      {"stat64", kernel_stat},
      {"lstat", stat_link},
      {"lstat64", stat_link},
      {"fstatat", stat_at},
      {"fstatat64", stat_at},
      /* From 2.34. */
      {"close_range", close_between},
      {"closefrom", kernel_close_from},
  };
  for (size_t i = 0; i < sizeof all / sizeof *all; i++) {
    if (!strcmp(symbol, all[i].symbol)) return all[i].function;
  }
  return NULL;
}
