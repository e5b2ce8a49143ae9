/* Network interfaces, from /proc/net/dev, which has them all in one read, or from sysfs. */
#include <string.h>
#include <unistd.h>

#include "counters/counter_file.h"
#include "counters/values.h"

enum { COLUMNS = 16 };

/* The columns of /proc/net/dev, under the names that sysfs has for them. */
static const char *const NAMES[COLUMNS + 1] = {
    "rx_bytes",       "rx_packets",      "rx_errors",         "rx_dropped",
    "rx_fifo_errors", "rx_frame_errors", "rx_compressed",     "multicast",
    "tx_bytes",       "tx_packets",      "tx_errors",         "tx_dropped",
    "tx_fifo_errors", "collisions",      "tx_carrier_errors", "tx_compressed"};

struct interface {
  const char *name;
  struct channel channels[COLUMNS]; /* without a name if not selected */
  struct interface *next;
};

struct table_probe {
  struct probe probe;
  struct counter_file *file;
  struct interface *interfaces;
};

/* Splits the next interface's line off the text. Gives its name, or NULL at the end. */
static const char *next_interface(char **text, const char **numbers) {
  for (char *line; (line = strsep(text, "\n"));) {
    char *colon = strrchr(line, ':');
    if (!colon) continue;
    *colon = '\0';
    *numbers = colon + 1;
    return line + strspn(line, " ");
  }
  return NULL;
}

static void read_table(struct probe *probe, struct host *host) {
  struct table_probe *self = (struct table_probe *)probe;
  char *text = file_read(host, self->file);
  if (!text) return;
  file_succeeded(self->file);
  int64_t now_ns = host_now_ns(host);
  const char *name, *numbers;
  while ((name = next_interface(&text, &numbers))) {
    struct interface *interface = self->interfaces;
    while (interface && strcmp(interface->name, name) != 0) interface = interface->next;
    uint64_t value;
    for (int i = 0; interface && i < COLUMNS && parse_number(&numbers, &value); i++) {
      struct channel *channel = &interface->channels[i];
      if (channel->name) log_reading(&host->log, channel, now_ns, value);
    }
  }
}

static const char *sysfs_path(struct host *host, const char *interface, const char *file) {
  return host_format(host, "%s/sys/class/net/%s/%s", host->root, interface, file);
}

static bool is_wanted(struct host *host, const char *interface) {
  return host->selection.set == SET_ALL ||
         strncmp(file_peek(host, sysfs_path(host, interface, "operstate")), "down", 4) != 0;
}

static void add_from_sysfs(struct host *host, const char *interface, const char *const *skipped) {
  values_add_folder(host, (struct value_folder){.path = sysfs_path(host, interface, "statistics"),
                                                .family = "net",
                                                .device = interface,
                                                .skipped = skipped});
}

static void add_from_table(struct host *host, struct table_probe *table, const char *name) {
  struct interface *interface = host_allocate(host, sizeof *interface);
  interface->name = name;
  for (int i = 0; i < COLUMNS; i++) {
    if (selection_pace(&host->selection, "net", NAMES[i]) == PACE_NEVER) continue;
    interface->channels[i] = (struct channel){.device = name, .name = NAMES[i]};
    if (table->interfaces != interface) interface->next = table->interfaces;
    table->interfaces = interface;
  }
}

/*
 * On a live system the table decides, since sysfs may show another network namespace. In a copied
 * or emulated tree, an interface's own folder does.
 */
void find_ethernet(struct host *host) {
  struct table_probe *table = host_allocate(host, sizeof *table);
  const char *path = host_format(host, "%s/proc/net/dev", host->root);
  table->file = file_add(host, path, NULL, "/proc/net/dev");
  char *text = access(path, F_OK) == 0 ? file_read(host, table->file) : NULL;
  bool live = text && file_is_live(table->file);
  const char *name, *numbers;
  while ((name = next_interface(&text, &numbers))) {
    if (!is_wanted(host, name)) continue;
    if (!live && access(sysfs_path(host, name, "statistics"), F_OK) == 0) continue;
    name = host_format(host, "%s", name);
    add_from_table(host, table, name);
    add_from_sysfs(host, name, NAMES);
  }
  if (table->interfaces) host_add_probe(host, &table->probe, read_table, PACE_FAST);
  if (live) return;
  const char *class = host_format(host, "%s/sys/class/net", host->root);
  for (const char **interface = host_list(host, class); *interface; interface++) {
    if (is_wanted(host, *interface)) add_from_sysfs(host, *interface, NULL);
  }
}
