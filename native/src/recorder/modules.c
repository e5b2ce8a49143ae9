#include "recorder/modules.h"

#include <limits.h>
#include <link.h>
#include <unistd.h>

#include "recorder/io/paths.h"
#include "recorder/process.h"

enum { MAX_MODULES = 2048, PATH_BYTES = 256 << 10 };

/* Only ever appended to, and only inside dl_iterate_phdr, whose lock keeps other threads out. */
static struct module modules[MAX_MODULES];
static _Atomic uint32_t module_count;
static char paths[PATH_BYTES];
static size_t paths_used;

/* The newest first, since a library may take the place of one that was unloaded. */
static struct module *find(uintptr_t address) {
  for (uint32_t i = module_count; i-- > 0;) {
    if (modules[i].start <= address && address < modules[i].end) return &modules[i];
  }
  return NULL;
}

static const char *keep_path(const char *name) {
  char *path = paths + paths_used;
  if (paths_used + PATH_MAX > PATH_BYTES) return NULL;
  bool known = *name ? path_absolute(path, AT_FDCWD, name)
                     : readlink("/proc/self/exe", path, PATH_MAX - 1) > 0;
  if (!known) return NULL;
  paths_used += strlen(path) + 1;
  return path;
}

static int add_if_new(struct dl_phdr_info *info, size_t size, void *unused) {
  (void)size, (void)unused;
  uintptr_t start = UINTPTR_MAX, end = 0;
  for (int i = 0; i < info->dlpi_phnum; i++) {
    const ElfW(Phdr) *segment = &info->dlpi_phdr[i];
    if (segment->p_type != PT_LOAD || !(segment->p_flags & PF_X)) continue;
    uintptr_t first = info->dlpi_addr + segment->p_vaddr;
    if (first < start) start = first;
    if (first + segment->p_memsz > end) end = first + segment->p_memsz;
  }
  struct module *old = find(start);
  if (start >= end || (old && old->start == start && old->end == end)) return 0;
  const char *path = module_count < MAX_MODULES ? keep_path(info->dlpi_name) : NULL;
  if (path) {
    modules[module_count] = (struct module){start, end, info->dlpi_addr, path, 0};
    module_count++;
  }
  return 0;
}

/* In a forked child, a thread that is gone may hold the loader's lock for ever. */
void modules_list(void) {
  if (!process.forked) dl_iterate_phdr(add_if_new, NULL);
}

struct module *module_at(uintptr_t address) {
  if (!find(address)) modules_list();
  return find(address);
}
