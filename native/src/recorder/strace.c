/*
 * For --strace: before anything is recorded, a process starts again under strace. With -D it keeps
 * its pid and its parent, so the launcher notices nothing.
 */
#include <dlfcn.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "agent/strace.h"
#include "common/channel.h"
#include "common/clock.h"
#include "common/kernel.h"
#include "common/settings.h"
#include "recorder/launchers.h"

/* Set for the second start alone. */
#define ENV_RESTARTED "WEFT_STRACE_STARTED"

/* No polls, futexes or yields: a waiting rank makes millions, and each traced call stops it. A
   question mark passes over a call that this architecture lacks. */
#define TRACED_CALLS                                                                             \
  "trace=read,write,pread64,pwrite64,readv,writev,preadv,pwritev,?preadv2,?pwritev2,sendfile,"   \
  "splice,?copy_file_range,sendto,recvfrom,sendmsg,recvmsg,?open,openat,?openat2,?creat,close,"  \
  "lseek,fsync,fdatasync,syncfs,?sync_file_range,truncate,ftruncate,fallocate,?fadvise64,flock," \
  "fcntl,?stat,?lstat,fstat,?newfstatat,?statx,statfs,fstatfs,?access,faccessat,?faccessat2,"    \
  "getdents64,?mkdir,mkdirat,?rmdir,?unlink,unlinkat,?rename,?renameat,?renameat2,io_submit,"    \
  "?io_getevents,?io_uring_enter"

static bool file_holds(const char *path, const char *wanted) {
  char text[1024];
  return strstr(kernel_read_text(path, text, sizeof text), wanted);
}

/* Negative for a process that no launcher started. */
static int launched_rank(void) {
  static const char *const names[] = {"OMPI_COMM_WORLD_RANK", "PMI_RANK", "PALS_RANKID",
                                      "PMIX_RANK"};
  for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
    if (getenv(names[i])) return atoi(getenv(names[i]));
  }
  /* Batch scripts, and all that they start, have Slurm's variable too. */
  char parent[64];
  snprintf(parent, sizeof parent, "/proc/%d/comm", getppid());
  const char *task = getenv("SLURM_PROCID");
  return task && file_holds(parent, "slurmstepd") ? atoi(task) : -1;
}

static bool is_own_program(const char *path) {
  struct stat file, self;
  return !kernel_stat(path, &file) && !kernel_stat("/proc/self/exe", &self) &&
         file.st_dev == self.st_dev && file.st_ino == self.st_ino;
}

/* strace passes on the name that it is given, so the present one is best if it leads here. */
static char *name_to_start(char *name) {
  char found[PATH_MAX];
  bool leads_here =
      strchr(name, '/') ? is_own_program(name) : find_program(name, found) && is_own_program(found);
  return leads_here ? name : realpath("/proc/self/exe", NULL);
}

/* An agent that a traced process started would be traced too. */
static void start_agent(void) {
  Dl_info self;
  char folder[PATH_MAX];
  if (dladdr(&settings, &self) && realpath(self.dli_fname, folder)) {
    *strrchr(folder, '/') = '\0';
    channel_join(folder);
  }
}

/* The reader finds a trace's endpoint by this name. */
static char *trace_path(int rank) {
  char who[32] = "process", *path;
  if (rank >= 0) snprintf(who, sizeof who, "rank%d", rank);
  return asprintf(&path, "%s/%s@%s.%d.%lld.strace", settings.output, who, settings.host, getpid(),
                  (long long)clock_ns(CLOCK_REALTIME)) < 0
             ? NULL
             : path;
}

/* Returns if it cannot, and the process goes on untraced. */
static void restart(const char *strace, int count, char **arguments) {
  int rank = launched_rank();
  const char *libraries = getenv("LD_PRELOAD");
  char *preload, *path = trace_path(rank), *program = name_to_start(arguments[0]);
  if (!path || !program || !libraries || asprintf(&preload, "LD_PRELOAD=%s", libraries) < 0) return;
  /* Any other process may yet become a launcher, so strace lets go of it when it starts a program.
     That rules out the filter in the kernel. */
  const char *scope = rank >= 0 ? "--seccomp-bpf" : "-bexecve";
  const char *options[] = {strace,
                           "-D",
                           "-f",
                           scope,
                           "-q",
                           "-ttt",
                           "-T",
                           "-y",
                           "-s0",
                           "-e",
                           TRACED_CALLS,
                           "-e",
                           "signal=none",
                           "-o",
                           path,
                           "-E",
                           preload,
                           "-E",
                           ENV_RESTARTED "=1",
                           "--",
                           program};
  size_t option_count = sizeof options / sizeof *options;
  char **line = calloc(option_count + (size_t)count, sizeof *line);
  /* strace would end the process over a file that it cannot write. */
  int fd = line ? kernel_open(path, O_WRONLY | O_CREAT) : -1;
  if (fd < 0) return;
  kernel_close(fd);
  memcpy(line, options, sizeof options);
  memcpy(line + option_count, arguments + 1, (size_t)(count - 1) * sizeof *line);
  start_agent();
  unsetenv("LD_PRELOAD");
  syscall(SYS_execve, strace, line, environ);
  putenv(preload);
  syscall(SYS_unlinkat, AT_FDCWD, path, 0);
}

/* Runs before the recorder's own constructor. The C library passes the program's arguments. */
__attribute__((constructor(101))) static void start_under_strace(int count, char **arguments) {
  const char *strace = setting(ENV_STRACE), *program = program_invocation_short_name;
  if (!*strace) return;
  int saved_errno = errno;
  if (getenv(ENV_RESTARTED)) {
    unsetenv(ENV_RESTARTED);
  } else if (count > 0 && !is_launcher(program) && strcmp(program, "weft-agent") &&
             strcmp(program, "weft-exec") && file_holds("/proc/self/status", "TracerPid:\t0\n") &&
             settings_load(setting(ENV_OUTPUT))) {
    restart(strace, count, arguments);
  }
  errno = saved_errno;
}
