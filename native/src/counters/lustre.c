/*
 * The Lustre client's statistics, per mount. A row is "NAME COUNT samples [UNIT] MIN MAX SUM", with
 * or without the last three, and an operation has no row until it is first used.
 */
#include <fnmatch.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "counters/counter_file.h"
#include "counters/values.h"

enum { NAME_BYTES = 96 };

/* The statistics moved to debugfs in 2.12. The last place only tells which mounts there are. */
static const char *const PLACES[] = {"proc/fs/lustre", "sys/kernel/debug/lustre", "sys/fs/lustre"};
enum { PLACE_COUNT = sizeof PLACES / sizeof *PLACES, PLACES_WITH_STATS = 2 };

struct statistic {
  struct channel channel;
  bool selected;
  uint64_t sum;
  struct statistic *next;
};

struct stats_file {
  struct counter_file *file;
  struct stats_file *next;
};

/* Adds up the rows of one or more files. */
struct stats_probe {
  struct probe probe;
  const char *device, *prefix;
  struct stats_file *files;
  struct statistic *statistics;
  int64_t read_ns;
};

struct mount {
  const char *name; /* FILESYSTEM-INSTANCE */
  const char *device;
  struct mount *next;
};

static void add_to(struct stats_probe *self, struct host *host, const char *stem,
                   const char *suffix, uint64_t amount) {
  char name[2 * NAME_BYTES];
  snprintf(name, sizeof name, "%s%s%s", self->prefix, stem, suffix);
  struct statistic *statistic = self->statistics;
  while (statistic && strcmp(statistic->channel.name, name) != 0) statistic = statistic->next;
  if (!statistic) {
    statistic = host_allocate(host, sizeof *statistic);
    *statistic = (struct statistic){
        .channel = {.device = self->device, .name = host_format(host, "%s", name)},
        .selected = selection_pace(&host->selection, "lustre", name) != PACE_NEVER,
        .next = self->statistics};
    self->statistics = statistic;
  }
  statistic->sum += amount;
}

static void add_row(struct stats_probe *self, struct host *host, const char *line) {
  char name[NAME_BYTES], unit[16];
  unsigned long long count, sum;
  int fields = sscanf(line, "%95s %llu samples [%15[^]]] %*s %*s %llu", name, &count, unit, &sum);
  if (fields < 3) return;
  if (fields == 4 && strcmp(unit, "bytes") == 0) {
    char *suffix = strstr(name, "_bytes");
    if (suffix) *suffix = '\0';
    add_to(self, host, name, "_bytes", sum);
    add_to(self, host, name, "_calls", count);
    return;
  }
  add_to(self, host, name, "", count);
  if (fields == 4 && strncmp(unit, "usec", 4) == 0) add_to(self, host, name, "_time", sum);
}

static void read_stats(struct probe *probe, struct host *host) {
  struct stats_probe *self = (struct stats_probe *)probe;
  for (struct statistic *each = self->statistics; each; each = each->next) each->sum = 0;
  for (struct stats_file *stats = self->files; stats; stats = stats->next) {
    char *text = file_read(host, stats->file);
    if (!text) return; /* a partial sum would look like a reset */
    file_succeeded(stats->file);
    for (char *line; (line = strsep(&text, "\n"));) add_row(self, host, line);
  }
  int64_t now_ns = host_now_ns(host);
  for (struct statistic *each = self->statistics; each; each = each->next) {
    if (!each->selected) continue;
    bool new_row = self->read_ns && each->channel.frame_number == 0;
    if (new_row) log_reading(&host->log, &each->channel, self->read_ns, 0);
    log_reading(&host->log, &each->channel, now_ns, each->sum);
  }
  self->read_ns = now_ns;
}

static struct stats_probe *new_probe(struct host *host, const char *device, const char *prefix) {
  struct stats_probe *self = host_allocate(host, sizeof *self);
  *self = (struct stats_probe){.device = device, .prefix = prefix};
  add_to(self, host, "read", "_bytes", 0);
  add_to(self, host, "write", "_bytes", 0);
  return self;
}

static void add_file(struct stats_probe *self, struct host *host, const char *path) {
  if (access(path, R_OK) != 0) return;
  struct stats_file *stats = host_allocate(host, sizeof *stats);
  *stats = (struct stats_file){file_add(host, path, self->device, "stats"), self->files};
  self->files = stats;
}

/* A large file system has hundreds of targets, so they are summed, and read at the slow pace. */
static void add_targets(struct host *host, const struct mount *mount) {
  const char *dash = strrchr(mount->name, '-');
  const char *pattern =
      host_format(host, "%.*s-OST*-osc%s", (int)(dash - mount->name), mount->name, dash);
  struct stats_probe *self = new_probe(host, mount->device, "osc:");
  for (int i = 0; i < PLACES_WITH_STATS && !self->files; i++) {
    const char *folder = host_format(host, "%s/%s/osc", host->root, PLACES[i]);
    for (const char **target = host_list(host, folder); *target; target++) {
      if (fnmatch(pattern, *target, 0) != 0) continue;
      add_file(self, host, host_format(host, "%s/%s/stats", folder, *target));
    }
  }
  if (self->files) host_add_probe(host, &self->probe, read_stats, PACE_SLOW);
}

static bool lists_targets(const struct selection *selection) {
  for (size_t i = 0; i < selection->name_count; i++) {
    if (strncasecmp(selection->names[i].pattern, "osc:", 4) == 0) return true;
  }
  return selection->set == SET_ALL;
}

static void add_mount(struct host *host, const struct mount *mount) {
  struct stats_probe *self = new_probe(host, mount->device, "");
  for (int i = 0; i < PLACES_WITH_STATS && !self->files; i++) {
    add_file(self, host,
             host_format(host, "%s/%s/llite/%s/stats", host->root, PLACES[i], mount->name));
  }
  /* A listed operation that has no row yet is not missing. */
  bool wanted = host->selection.set != SET_NONE || lists_targets(&host->selection);
  for (const struct set_member *member = NULL; (member = set_next(SET_ALL, "lustre", member));) {
    wanted |= selection_pace(&host->selection, "lustre", member->pattern) != PACE_NEVER;
  }
  if (self->files) {
    host_add_probe(host, &self->probe, read_stats, PACE_FAST);
  } else if (wanted) {
    problems_add(&host->problems, mount->device, "llite stats", "only root may read debugfs");
  }
  bool has_instance = strchr(mount->name, '-');
  if (has_instance && wanted && (!self->files || lists_targets(&host->selection))) {
    add_targets(host, mount);
  }
}

/* The device is named for the file system alone, unless that is mounted twice. */
static struct mount *new_mount(struct host *host, const char *name, struct mount *others) {
  const char *dash = strrchr(name, '-');
  int length = dash ? (int)(dash - name) : (int)strlen(name);
  const char *device = host_format(host, "lustre:%.*s", length, name);
  for (struct mount *other = others; other; other = other->next) {
    if (strcmp(other->name, name) == 0) return NULL;
    if (strcmp(other->device, device) == 0) device = host_format(host, "lustre:%s", name);
  }
  struct mount *mount = host_allocate(host, sizeof *mount);
  *mount = (struct mount){name, device, others};
  return mount;
}

void find_lustre(struct host *host) {
  struct mount *mounts = NULL;
  for (int i = 0; i < PLACE_COUNT; i++) {
    const char *folder = host_format(host, "%s/%s/llite", host->root, PLACES[i]);
    for (const char **name = host_list(host, folder); *name; name++) {
      struct mount *mount = new_mount(host, *name, mounts);
      if (mount) add_mount(host, mounts = mount);
    }
  }
}
