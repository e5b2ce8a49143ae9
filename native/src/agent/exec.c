/* weft-exec: sets the environment for the recorder, and becomes the command. */
#include <dirent.h>
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <regex.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "agent/preload.h"
#include "agent/strace.h"
#include "agent/throttling.h"
#include "common/channel.h"
#include "common/clock.h"
#include "common/settings.h"

enum { EXIT_USAGE = 2, EXIT_NOT_RUNNABLE = 126, EXIT_NOT_FOUND = 127 };

static const char HELP[] =
    "Example: srun weft-exec -o job.raw ./app\n"
    "\n"
    "Records a command from inside the launch line, with no Java. Read the folder afterwards with\n"
    "'weft tally job.raw', or convert it with 'weft import job.raw -o job.weft'.\n"
    "\n"
    "Usage: weft-exec [OPTIONS] [--] COMMAND...\n"
    "  -o, --output FOLDER    For the raw files. Default: $WEFT_OUTPUT, else weft-JOBID.raw in a\n"
    "                           batch job, else weft.raw\n"
    "      --mode MODE        trace (default), or profile for totals and the matrix only\n"
    "      --ranks LIST       Trace only these ranks, such as 0,4-7; the others keep totals\n"
    "      --max-size SIZE    Past this, go on with totals per second. Default: 2GiB\n"
    "      --period TIME      Between counter samples, 1ms or more. Default: 100ms\n"
    "      --counters SET     default, minimal, all, none, or a file of counter names\n"
    "      --counter-root DIR Read sys, proc and run under this folder\n"
    "      --param NAME=VALUE Label the recording for a scaling study, such as p=64; repeatable\n"
    "      --strace           Add each rank's system calls, which slows them\n"
    "      --throttle RATE    Pace file reads and writes to this on each host, such as 200MB/s\n"
    "      --path DIR         Pace only the files under this folder; repeatable\n"
    "      --no-record        Only throttle: srun weft-exec --throttle 200MB/s --no-record ./app\n"
    "      --check            Only check the options, and that strace works if it is asked for\n";

enum { MAX_LABELS = 16 };

static const char *labels[MAX_LABELS];
static int label_count;
static bool only_check, only_throttle, throttled;

struct unit {
  const char *name;
  double factor;
};

static const struct unit TIMES[] = {{"ns", 1}, {"us", 1e3},   {"ms", 1e6}, {"s", 1e9},
                                    {"", 1e9}, {"min", 60e9}, {NULL, 0}};
static const struct unit SIZES[] = {
    {"", 1},         {"B", 1},        {"kB", 1e3},     {"MB", 1e6},     {"GB", 1e9},
    {"TB", 1e12},    {"K", 0x1p10},   {"M", 0x1p20},   {"G", 0x1p30},   {"T", 0x1p40},
    {"KiB", 0x1p10}, {"MiB", 0x1p20}, {"GiB", 0x1p30}, {"TiB", 0x1p40}, {NULL, 0}};

__attribute__((noreturn, format(printf, 2, 3))) static void fail(int status, const char *format,
                                                                 ...) {
  char text[2 * PATH_MAX];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  fprintf(stderr, "weft-exec: %s%s\n", text,
          status == EXIT_USAGE ? "; see 'weft-exec --help'" : "");
  exit(status);
}

static void set_quantity(const char *name, const char *text, const struct unit *unit, double least,
                         const char *expected) {
  char *end, digits[32];
  double value = strtod(text, &end);
  while (unit->name && strcasecmp(end + strspn(end, " "), unit->name)) unit++;
  value *= unit->factor;
  if (!(value >= least && value < 0x1p62)) fail(EXIT_USAGE, "'%s' is not %s", text, expected);
  snprintf(digits, sizeof digits, "%" PRId64, (int64_t)(value + 0.5));
  setenv(name, digits, 1);
}

/* Absolute, since ranks may start in another folder. */
static void set_path(const char *name, const char *path) {
  char *absolute = realpath(path, NULL);
  if (!absolute) fail(EXIT_FAILURE, "cannot read %s: %s", path, strerror(errno));
  setenv(name, absolute, 1);
  free(absolute);
}

static void set_counters(const char *choice) {
  static const char *const sets[] = {"default", "minimal", "all", "none"};
  for (size_t i = 0; i < sizeof sets / sizeof *sets; i++) {
    if (!strcasecmp(choice, sets[i])) {
      setenv(ENV_COUNTERS, sets[i], 1);
      return;
    }
  }
  set_path(ENV_COUNTERS, choice);
}

static void add_label(const char *label) {
  regex_t form;
  regcomp(&form,
          "^[A-Za-z_][A-Za-z0-9_]{0,31}=-?([0-9]{1,18}(\\.[0-9]{1,18})?|\\.[0-9]{1,18})([eE][-+]?["
          "0-9]{1,2})?$",
          REG_EXTENDED | REG_NOSUB);
  if (regexec(&form, label, 0, NULL, 0)) {
    fail(EXIT_USAGE, "'%s' is not a name and a number, such as p=64", label);
  }
  regfree(&form);
  if (label_count == MAX_LABELS) fail(EXIT_USAGE, "more than %d labels", MAX_LABELS);
  labels[label_count++] = label;
}

/* Each is an empty file, which all ranks can make at once. */
static void write_label(const char *folder, const char *label) {
  char name[NAME_MAX];
  snprintf(name, sizeof name, ".param.%s", label);
  DIR *files = opendir(folder);
  if (!files) return;
  for (struct dirent *file; (file = readdir(files));) {
    if (!strncmp(file->d_name, name, strcspn(name, "=") + 1) && strcmp(file->d_name, name)) {
      fail(EXIT_FAILURE, "%s is labelled %s already; record %s into another folder", folder,
           file->d_name + strlen(".param."), label);
    }
  }
  int fd = openat(dirfd(files), name, O_WRONLY | O_CREAT, 0666);
  if (fd >= 0) close(fd);
  closedir(files);
}

/* Tries strace once, since a rank that it cannot trace would not start. */
static void set_strace(void) {
  char path[PATH_MAX], line[256], complaint[256] = "it failed";
  if (!find_program("strace", path)) {
    fail(EXIT_FAILURE, "--strace needs strace, which is not on the PATH; install it");
  }
  FILE *trial = popen("strace -f --seccomp-bpf -e trace=none -o /dev/null /bin/sh -c : 2>&1", "r");
  for (bool first = true; trial && fgets(line, sizeof line, trial); first = false) {
    if (first) snprintf(complaint, sizeof complaint, "%.*s", (int)strcspn(line, "\n"), line);
  }
  if (!trial || pclose(trial)) {
    fail(EXIT_FAILURE,
         "strace cannot trace here (%s); --strace needs version 5.3 or later, and ptrace allowed "
         "by kernel.yama.ptrace_scope and by the container",
         complaint);
  }
  set_path(ENV_STRACE, path);
  /* Open MPI takes this one to other hosts. */
  set_path(FORWARDED_PREFIX ENV_STRACE, path);
}

static void set_option(int option, const char *value) {
  const char *fault;
  switch (option) {
    case 'o':
      setenv(ENV_OUTPUT, value, 1);
      break;
    case 'm':
      if (strcasecmp(value, "trace") && strcasecmp(value, "profile")) {
        fail(EXIT_USAGE, "the mode is trace or profile, not '%s'", value);
      }
      setenv(ENV_MODE, strcasecmp(value, "trace") ? "profile" : "trace", 1);
      break;
    case 'r':
      if (rank_list_holds(value, 0) < 0) fail(EXIT_USAGE, "'%s' is not a list like 0,4-7", value);
      setenv(ENV_RANKS, value, 1);
      break;
    case 's':
      set_quantity(ENV_MAX_BYTES, value, SIZES, 1, "a size such as 500MB");
      break;
    case 'p':
      set_quantity(ENV_PERIOD_NS, value, TIMES, NS_PER_MS, "a period of 1ms or more");
      break;
    case 'c':
      set_counters(value);
      break;
    case 'R':
      set_path(ENV_COUNTER_ROOT, value);
      break;
    case 'P':
      add_label(value);
      break;
    case 'S':
      set_strace();
      break;
    case 'T':
      if ((fault = throttling_set_rate(value))) fail(EXIT_USAGE, "'%s' %s", value, fault);
      throttled = true;
      break;
    case 'D':
      if ((fault = throttling_add_path(value))) {
        fail(EXIT_FAILURE, "cannot throttle %s: %s", value, fault);
      }
      break;
    case 'N':
      only_throttle = true;
      break;
    case 'C':
      only_check = true;
      break;
  }
}

static char **parse_options(int count, char **arguments) {
  static const struct option options[] = {
      {"output", 1, 0, 'o'},       {"mode", 1, 0, 'm'},   {"ranks", 1, 0, 'r'},
      {"max-size", 1, 0, 's'},     {"period", 1, 0, 'p'}, {"counters", 1, 0, 'c'},
      {"counter-root", 1, 0, 'R'}, {"param", 1, 0, 'P'},  {"strace", 0, 0, 'S'},
      {"throttle", 1, 0, 'T'},     {"path", 1, 0, 'D'},   {"no-record", 0, 0, 'N'},
      {"check", 0, 0, 'C'},        {"help", 0, 0, 'h'},   {0}};
  for (int option; (option = getopt_long(count, arguments, "+:o:h", options, NULL)) != -1;) {
    if (option == 'h') exit(fputs(HELP, stdout) < 0);
    if (option == '?') fail(EXIT_USAGE, "unknown option '%s'", arguments[optind - 1]);
    if (option == ':') fail(EXIT_USAGE, "'%s' needs a value", arguments[optind - 1]);
    set_option(option, optarg);
  }
  if (!throttling_apply()) fail(EXIT_USAGE, "--path needs --throttle RATE");
  if (only_throttle && !throttled) fail(EXIT_USAGE, "--no-record needs --throttle RATE");
  if (only_check) exit(EXIT_SUCCESS);
  if (optind == count) fail(EXIT_USAGE, "no command to %s", only_throttle ? "throttle" : "record");
  return arguments + optind;
}

/* A folder that cannot be made does not stop the job: the recorder warns when it cannot write. */
static void prepare_output(void) {
  char fallback[128] = "weft.raw", folder[PATH_MAX], path[2 * PATH_MAX];
  const char *job = getenv("SLURM_JOB_ID") ? getenv("SLURM_JOB_ID") : getenv("PBS_JOBID");
  if (job) snprintf(fallback, sizeof fallback, "weft-%s.raw", job);
  const char *output = setting(ENV_OUTPUT);
  if (!*output) output = fallback;
  bool relative = output[0] != '/' && getcwd(folder, sizeof folder);
  snprintf(path, sizeof path, "%s%s%s", relative ? folder : "", relative ? "/" : "", output);
  for (char *slash = path; (slash = strchr(slash + 1, '/')); *slash = '/') {
    *slash = '\0';
    mkdir(path, 0777);
  }
  mkdir(path, 0777);
  setenv(ENV_OUTPUT, realpath(path, folder) ? folder : path, 1);
}

static void prepare_recording(const char *programs) {
  prepare_output();
  for (int i = 0; i < label_count; i++) write_label(getenv(ENV_OUTPUT), labels[i]);
  /* Joining here keeps the counters running under a statically linked command too. */
  if (settings_load(getenv(ENV_OUTPUT))) channel_join(programs);
}

/* A recording that is under way goes on, but a folder that the user has exported starts none. */
static void prevent_recording(void) {
  const char *preloaded = getenv("LD_PRELOAD");
  if (!preloaded || !strstr(preloaded, "libweft.so")) unsetenv(ENV_OUTPUT);
}

int main(int count, char **arguments) {
  char **command = parse_options(count, arguments);
  char *folder = realpath("/proc/self/exe", NULL);
  if (!folder) fail(EXIT_FAILURE, "cannot find libweft.so without /proc: %s", strerror(errno));
  *strrchr(folder, '/') = '\0';

  if (only_throttle) {
    prevent_recording();
  } else {
    prepare_recording(folder);
  }
  throttling_note(setting(ENV_OUTPUT));
  if (!preload_recorder(folder)) {
    fail(EXIT_FAILURE, "cannot preload from %s; move Weft to a path without a colon", folder);
  }
  /* Java, when it starts this program, leaves the signal blocked. */
  sigset_t quit;
  sigemptyset(&quit);
  sigaddset(&quit, SIGQUIT);
  sigprocmask(SIG_UNBLOCK, &quit, NULL);
  execvp(command[0], command);
  fail(errno == ENOENT ? EXIT_NOT_FOUND : EXIT_NOT_RUNNABLE, "cannot run %s: %s", command[0],
       strerror(errno));
}
