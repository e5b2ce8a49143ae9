/* How long tasks waited for a CPU. Without it, a busy node looks like a slow network. */
#include <string.h>

#include "counters/counter_file.h"
#include "counters/values.h"

struct pressure_probe {
  struct probe probe;
  struct counter_file *file;
  struct channel channel;
};

static void read_pressure(struct probe *probe, struct host *host) {
  struct pressure_probe *self = (struct pressure_probe *)probe;
  const char *text = file_read_line(host, self->file);
  if (!text) return;
  const char *total = strstr(text, "total=");
  if (total) total += strlen("total=");
  uint64_t microseconds;
  if (total && parse_number(&total, &microseconds)) {
    file_succeeded(self->file);
    log_reading(&host->log, &self->channel, host_now_ns(host), microseconds);
  } else {
    file_failed(host, self->file, "not a number");
  }
}

void find_pressure(struct host *host) {
  const char *path = host_format(host, "%s/proc/pressure/cpu", host->root);
  /* A kernel with the feature switched off has the file, and refuses to read it. */
  if (!*file_peek(host, path)) return;
  struct pressure_probe *self = host_allocate(host, sizeof *self);
  self->channel = (struct channel){.device = "cpu", .name = "pressure_some"};
  self->file = file_add(host, path, self->channel.device, self->channel.name);
  enum pace pace = selection_pace(&host->selection, "cpu", self->channel.name);
  if (pace != PACE_NEVER) host_add_probe(host, &self->probe, read_pressure, pace);
}
