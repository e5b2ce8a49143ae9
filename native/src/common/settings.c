#include "common/settings.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct settings settings;

const char *setting(const char *name) {
  char forwarded[64];
  snprintf(forwarded, sizeof forwarded, FORWARDED_PREFIX "%s", name);
  const char *value = getenv(name) ? getenv(name) : getenv(forwarded);
  return value ? value : "";
}

bool settings_load(const char *output) {
  if (!output || output[0] != '/' || strlen(output) >= sizeof settings.output) return false;
  strcpy(settings.output, output);
  if (gethostname(settings.host, sizeof settings.host - 1) || !settings.host[0]) {
    strcpy(settings.host, "localhost");
  }
  settings_host_file(settings.trace_path, "trace");
  settings.profile = !strcmp(setting(ENV_MODE), "profile");
  settings.max_bytes = settings_number(ENV_MAX_BYTES, DEFAULT_MAX_BYTES);
  return true;
}

void settings_host_file(char *path, const char *suffix) {
  char name[sizeof settings.host];
  strcpy(name, settings.host);
  for (char *at = name; *at; at++) {
    if (*at == '/' || (*at == '.' && at == name)) *at = '_';
  }
  snprintf(path, sizeof settings.trace_path, "%s/%s.%s", settings.output, name, suffix);
}

int64_t settings_number(const char *name, int64_t otherwise) {
  int64_t value = strtoll(setting(name), NULL, 10);
  return value > 0 ? value : otherwise;
}

static bool take_rank(const char **list, long *rank) {
  char *end;
  *list += strspn(*list, " ");
  if (!isdigit((unsigned char)**list)) return false;
  *rank = strtol(*list, &end, 10);
  *list = end + strspn(end, " ");
  return true;
}

int rank_list_holds(const char *list, long rank) {
  int holds = 0;
  for (;; list++) {
    long first, last;
    if (!take_rank(&list, &first)) return -1;
    last = first;
    if (*list == '-' && (list++, !take_rank(&list, &last) || last < first)) return -1;
    holds |= first <= rank && rank <= last;
    if (*list != ',') return *list ? -1 : holds;
  }
}
