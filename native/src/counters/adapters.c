/* Slingshot adapters, and the InfiniBand class: InfiniBand, RoCE, Omni-Path and EFA. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "counters/counter_file.h"
#include "counters/values.h"

/* The clock rate follows from it, and pause shares from that. */
static void log_cassini_version(struct host *host, const char *folder, const char *device) {
  const char *text = file_peek(host, host_format(host, "%s/properties/cassini_version", folder));
  uint64_t major;
  struct channel channel = {.device = device, .name = "cassini_version"};
  if (parse_number(&text, &major)) log_reading(&host->log, &channel, host_now_ns(host), major);
}

void find_slingshot(struct host *host) {
  const char *class = host_format(host, "%s/sys/class/cxi", host->root);
  for (const char **device = host_list(host, class); *device; device++) {
    const char *folder = host_format(host, "%s/%s/device", class, *device);
    struct value_folder telemetry = {.path = host_format(host, "%s/telemetry", folder),
                                     .family = "cxi",
                                     .device = *device,
                                     .complete = true};
    if (values_add_folder(host, telemetry)) log_cassini_version(host, folder, *device);
  }
  const char *mounts = host_format(host, "%s/run/cxi", host->root);
  for (const char **device = host_list(host, mounts); *device; device++) {
    if (strncmp(*device, "cxi", 3) != 0) continue;
    struct value_folder retry_handler = {.path = host_format(host, "%s/%s", mounts, *device),
                                         .family = "rh",
                                         .device = *device,
                                         .prefix = "rh:",
                                         .complete = true};
    values_add_folder(host, retry_handler);
  }
}

static void add_rdma_folder(struct host *host, const char *parent, const char *name,
                            const char *device) {
  const char *path = host_format(host, "%s/%s", parent, name);
  values_add_folder(host, (struct value_folder){.path = path, .family = "rdma", .device = device});
}

static void add_port(struct host *host, const char *folder, const char *device) {
  bool down = strstr(file_peek(host, host_format(host, "%s/state", folder)), "DOWN");
  if (down && host->selection.set != SET_ALL) return;
  /* EFA has the standard files, but nothing counts in them. */
  bool efa = access(host_format(host, "%s/hw_counters/rdma_read_bytes", folder), F_OK) == 0 ||
             strncmp(device, "efa", 3) == 0;
  if (!efa) add_rdma_folder(host, folder, "counters", device);
  add_rdma_folder(host, folder, "counters_ext", device);
  add_rdma_folder(host, folder, "hw_counters", device);
}

void find_rdma(struct host *host) {
  const char *class = host_format(host, "%s/sys/class/infiniband", host->root);
  for (const char **adapter = host_list(host, class); *adapter; adapter++) {
    const char *folder = host_format(host, "%s/%s", class, *adapter);
    add_rdma_folder(host, folder, "hw_counters", *adapter);
    for (const char **port = host_list(host, host_format(host, "%s/ports", folder)); *port;
         port++) {
      add_port(host, host_format(host, "%s/ports/%s", folder, *port),
               host_format(host, "%s:%s", *adapter, *port));
    }
  }
}
