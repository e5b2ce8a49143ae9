/*
 * A file that is read again and again. Its descriptor is kept where that is safe, since opening
 * costs several times as much as reading. A tree of ordinary files may be rewritten in place or by
 * renaming while it is read.
 */
#ifndef WEFT_COUNTER_FILE_H
#define WEFT_COUNTER_FILE_H

#include "counters/host.h"

struct counter_file {
  const char *path, *device, *name; /* the last two are for warnings */
  struct counter_folder *folder;
  int fd;
  uint64_t folder_version; /* when it was opened */
  int64_t failing_since_ns;
  bool warned;
  struct counter_file *next;
};

struct counter_file *file_add(struct host *host, const char *path, const char *device,
                              const char *name);

/* Whether the kernel serves it, so that it describes this machine. */
bool file_is_live(const struct counter_file *file);

/* The content, until the next read of any file; NULL after calling file_failed. */
char *file_read(struct host *host, struct counter_file *file);
/* The same for a file of one short line, which takes one system call. */
char *file_read_line(struct host *host, struct counter_file *file);

/* Warns once, if the failure lasts. */
void file_failed(struct host *host, struct counter_file *file, const char *cause);
void file_succeeded(struct counter_file *file);

/* The start of a file that is needed once, such as a link's state; "" if it cannot be read. */
const char *file_peek(struct host *host, const char *path);

void files_close(struct host *host);

#endif
