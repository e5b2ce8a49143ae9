#include "agent/throttling.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

#include "common/clock.h"
#include "common/kernel.h"
#include "common/settings.h"

enum { MIN_BYTES_PER_SECOND = 1000 };

static int64_t bytes_per_second;
static char *paths;

const char *throttling_set_rate(const char *text) {
  static const char PREFIXES[] = "kmgt";
  enum { PREFIX = 4, BINARY, UNIT, GROUPS };
  regex_t form;
  regmatch_t group[GROUPS];
  regcomp(&form,
          "^([0-9]+\\.?[0-9]*|\\.[0-9]+)(e[-+]?[0-9]+)? ?(([kmgt]?)(i?)(b|bits?)(/s|/sec|ps))?$",
          REG_EXTENDED | REG_ICASE);
  bool matches = !regexec(&form, text, GROUPS, group, 0);
  regfree(&form);
  if (!matches) return "is not a rate such as 200MB/s";
  double rate = strtod(text, NULL);
  if (group[UNIT].rm_so >= 0) {
    const char *unit = text + group[UNIT].rm_so, *prefix = text + group[PREFIX].rm_so;
    bool one_letter = group[UNIT].rm_eo == group[UNIT].rm_so + 1;
    if (one_letter && *unit == 'b' && strchr("mgt", *prefix)) {
      return "may be bytes or bits; write it like 200MB/s or 200Mbit/s";
    }
    const char *power = strchr(PREFIXES, tolower(*prefix));
    for (const char *step = PREFIXES; power && step <= power; step++) {
      rate *= group[BINARY].rm_eo > group[BINARY].rm_so ? 1024 : 1000;
    }
    if (!one_letter || *unit == 'b') rate /= 8;
  }
  if (rate < MIN_BYTES_PER_SECOND) return "is below 1kB/s; give a rate such as 200MB/s";
  if (rate >= 0x1p62) return "is too large";
  bytes_per_second = (int64_t)(rate + 0.5);
  return NULL;
}

/* Without symbolic links, as the kernel names open files. */
const char *throttling_add_path(const char *path) {
  char real[PATH_MAX], *earlier = paths;
  if (!realpath(path, real)) return strerror(errno);
  if (strchr(real, '\n')) return "its name holds a line break";
  if (asprintf(&paths, "%s%s%s", earlier ? earlier : "", earlier ? "\n" : "", real) < 0) {
    return strerror(errno);
  }
  free(earlier);
  return NULL;
}

/* Inside a launch line each rank runs weft-exec, and all on a host must come to the same name. */
static void name_job(char *name, size_t size) {
  static const char *const ids[] = {"SLURM_JOB_ID", "PBS_JOBID", "LSB_JOBID",
                                    "FLUX_JOB_ID",  "PALS_APID", "PMIX_NAMESPACE"};
  for (size_t i = 0; i < sizeof ids / sizeof *ids; i++) {
    if (getenv(ids[i])) {
      snprintf(name, size, "%s-%s", ids[i], getenv(ids[i]));
      return;
    }
  }
  if (getenv("PMI_RANK") || getenv("PMI_ID")) {
    /* Hydra's proxy is at the other end of this socket, also when a script stands in between. */
    struct ucred proxy = {.pid = getppid()};
    socklen_t length = sizeof proxy;
    const char *fd = getenv("PMI_FD");
    if (fd) getsockopt(atoi(fd), SOL_SOCKET, SO_PEERCRED, &proxy, &length);
    snprintf(name, size, "launcher-%d", proxy.pid);
  } else {
    snprintf(name, size, "process-%d-%" PRId64, getpid(), clock_monotonic_ns());
  }
}

bool throttling_apply(void) {
  if (!bytes_per_second) return !paths;
  char text[256];
  snprintf(text, sizeof text, "%" PRId64, bytes_per_second);
  setenv(ENV_THROTTLE, text, 1);
  setenv(ENV_THROTTLE_PATHS, paths ? paths : "", 1);
  if (!*setting(ENV_THROTTLE_JOB)) {
    name_job(text, sizeof text);
    setenv(ENV_THROTTLE_JOB, text, 1);
  }
  return true;
}

/* An empty file, which all ranks can make at once. */
void throttling_note(const char *folder) {
  char path[PATH_MAX + 32];
  int64_t rate = settings_number(ENV_THROTTLE, 0);
  snprintf(path, sizeof path, "%s/.throttle=%" PRId64, folder, rate);
  int fd = rate && *folder ? kernel_open(path, O_WRONLY | O_CREAT) : -1;
  if (fd >= 0) kernel_close(fd);
}
