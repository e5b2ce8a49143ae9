#include "counters/values.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "counters/counter_file.h"

/* A first stamp further than this from the time of reading is from another clock. */
#define STAMP_TOLERANCE_NS (60 * NS_PER_S)

struct value_probe {
  struct probe probe;
  struct counter_file *file;
  struct channel channel;
  int64_t *folder_shift_ns; /* the files of a folder share it, so that they stay in step */
  int64_t shift_ns, stamp_ns, time_ns;
};

bool parse_number(const char **text, uint64_t *number) {
  const char *at = *text + strspn(*text, " \t");
  bool negative = *at == '-';
  at += negative;
  if (!isdigit((unsigned char)*at)) return false;
  uint64_t value = 0;
  for (; isdigit((unsigned char)*at); at++) {
    if (__builtin_mul_overflow(value, 10, &value) ||
        __builtin_add_overflow(value, *at - '0', &value)) {
      return false;
    }
  }
  *number = negative ? -value : value;
  *text = at;
  return true;
}

static bool parse_stamp(const char **text, int64_t *stamp_ns) {
  uint64_t seconds;
  if (!parse_number(text, &seconds) || seconds > UINT32_MAX) return false;
  *stamp_ns = (int64_t)seconds * NS_PER_S;
  if (**text != '.') return true;
  int64_t digit_ns = NS_PER_S;
  for (++*text; isdigit((unsigned char)**text); ++*text) {
    *stamp_ns += (**text - '0') * (digit_ns /= 10);
  }
  return true;
}

/* Keeps the differences between stamps, and puts them on the sampler's clock. */
static void log_stamped(struct host *host, struct value_probe *self, int64_t stamp_ns,
                        uint64_t value) {
  bool first = self->time_ns == 0;
  if (!first && stamp_ns == self->stamp_ns) return;
  self->stamp_ns = stamp_ns;
  stamp_ns -= host->clock_step_ns;
  if (first) {
    int64_t behind_ns = host_now_ns(host) - stamp_ns;
    if (llabs(behind_ns - *self->folder_shift_ns) > STAMP_TOLERANCE_NS) {
      *self->folder_shift_ns = llabs(behind_ns) > STAMP_TOLERANCE_NS ? behind_ns : 0;
    }
    self->shift_ns = *self->folder_shift_ns;
  } else if (stamp_ns + self->shift_ns <= self->time_ns) {
    int64_t now_ns = host_now_ns(host);
    if (now_ns <= self->time_ns) return;
    self->shift_ns = now_ns - stamp_ns;
  }
  self->time_ns = stamp_ns + self->shift_ns;
  log_reading(&host->log, &self->channel, self->time_ns, value);
}

static void read_value(struct probe *probe, struct host *host) {
  struct value_probe *self = (struct value_probe *)probe;
  const char *text = file_read_line(host, self->file);
  if (!text) return;
  uint64_t value;
  int64_t stamp_ns = -1;
  bool valid = parse_number(&text, &value);
  if (valid && *text == '@') {
    text++;
    valid = parse_stamp(&text, &stamp_ns);
  }
  if (!valid || (*text && !isspace((unsigned char)*text))) {
    file_failed(host, self->file, strncmp(text, "N/A", 3) ? "not a number" : "the driver says N/A");
    return;
  }
  file_succeeded(self->file);
  if (stamp_ns >= 0) {
    log_stamped(host, self, stamp_ns, value);
  } else {
    log_reading(&host->log, &self->channel, host_now_ns(host), value);
  }
}

static struct value_probe *add_probe(struct host *host, const char *path, const char *device,
                                     const char *name, enum pace pace) {
  struct value_probe *self = host_allocate(host, sizeof *self);
  self->file = file_add(host, path, device, name);
  self->channel = (struct channel){.device = device, .name = name};
  host_add_probe(host, &self->probe, read_value, pace);
  return self;
}

/* Settings, a bulk copy, and a file whose use clears the counters. */
static const char *const NO_COUNTERS[] = {"lifespan", "config", "ALL-in-binary", "reset_counters",
                                          NULL};

static bool is_among(const char *name, const char *const *names) {
  while (names && *names && strcmp(name, *names) != 0) names++;
  return names && *names;
}

static void note_missing(struct host *host, struct value_folder folder, const char **files) {
  size_t prefix = folder.prefix ? strlen(folder.prefix) : 0;
  for (const struct set_member *member = NULL;
       (member = set_next(host->selection.set, folder.family, member));) {
    const char **file = files;
    while (*file && fnmatch(member->pattern + prefix, *file, 0) != 0) file++;
    if (!*file) problems_add(&host->problems, folder.device, member->pattern, "missing");
  }
}

int values_add_folder(struct host *host, struct value_folder folder) {
  const char **files = host_list(host, folder.path);
  int64_t *shift_ns = host_allocate(host, sizeof *shift_ns);
  int count = 0;
  for (const char **file = files; *file; file++) {
    if (is_among(*file, NO_COUNTERS) || is_among(*file, folder.skipped)) continue;
    const char *name = folder.prefix ? host_format(host, "%s%s", folder.prefix, *file) : *file;
    enum pace pace = selection_pace(&host->selection, folder.family, name);
    if (pace == PACE_NEVER) continue;
    const char *path = host_format(host, "%s/%s", folder.path, *file);
    add_probe(host, path, folder.device, name, pace)->folder_shift_ns = shift_ns;
    count++;
  }
  if (folder.complete) note_missing(host, folder, files);
  return count;
}
