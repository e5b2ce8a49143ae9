#include "counters/counter_file.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/magic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

enum { LINE_BYTES = 128, FIRST_TEXT_BYTES = 1 << 14, MAX_TEXT_BYTES = 1 << 24 };
enum { OPEN_FLAGS = O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY };
/* A folder's time moves in ticks, so a second rename within one would not show. */
#define FOLDER_TICK_NS (20 * NS_PER_MS)

enum keeping {
  KEEP_ALWAYS,        /* the kernel makes the content at each read */
  KEEP_UNTIL_RENAMED, /* a local disk or memory */
  KEEP_NEVER          /* FUSE and network file systems, which cache until the next open */
};

struct counter_folder {
  const char *path;
  enum keeping keeping;
  uint64_t version; /* grows when a file may have been replaced */
  uint64_t sweep;   /* when it was last looked at */
  ino_t inode;
  int64_t changed_ns;
  bool settled;
};

static enum keeping keeping_in(const char *folder) {
  struct statfs system;
  if (statfs(folder, &system) != 0) return KEEP_NEVER;
  switch ((uint32_t)system.f_type) {
    case SYSFS_MAGIC:
    case PROC_SUPER_MAGIC:
    case DEBUGFS_MAGIC:
      return KEEP_ALWAYS;
    case TMPFS_MAGIC:
    case EXT4_SUPER_MAGIC:
    case BTRFS_SUPER_MAGIC:
    case 0x58465342: /* XFS and overlayfs, which older headers lack */
    case 0x794c7630:
      return KEEP_UNTIL_RENAMED;
    default:
      return KEEP_NEVER;
  }
}

static struct counter_folder *folder_of(struct host *host, const char *file) {
  const char *path = host_format(host, "%.*s", (int)(strrchr(file, '/') - file), file);
  if (!host->folder || strcmp(host->folder->path, path) != 0) {
    host->folder = host_allocate(host, sizeof *host->folder);
    *host->folder = (struct counter_folder){.path = path, .keeping = keeping_in(path)};
  }
  return host->folder;
}

/* One look at the folder in each sweep spares one at every file. */
static void notice_renames(struct host *host, struct counter_folder *folder) {
  if (folder->keeping != KEEP_UNTIL_RENAMED || folder->sweep == host->sweep) return;
  folder->sweep = host->sweep;
  int64_t now_ns = clock_ns(CLOCK_REALTIME);
  struct stat status = {0};
  stat(folder->path, &status);
  int64_t changed_ns = status.st_ctim.tv_sec * NS_PER_S + status.st_ctim.tv_nsec;
  if (!folder->settled || status.st_ino != folder->inode || changed_ns != folder->changed_ns) {
    folder->version++;
  }
  folder->inode = status.st_ino;
  folder->changed_ns = changed_ns;
  folder->settled = now_ns - changed_ns > (status.st_ctim.tv_nsec ? FOLDER_TICK_NS : 2 * NS_PER_S);
}

struct counter_file *file_add(struct host *host, const char *path, const char *device,
                              const char *name) {
  struct counter_file *file = host_allocate(host, sizeof *file);
  *file = (struct counter_file){.path = path,
                                .device = device,
                                .name = name,
                                .folder = folder_of(host, path),
                                .fd = -1,
                                .next = host->files};
  return host->files = file;
}

bool file_is_live(const struct counter_file *file) { return file->folder->keeping == KEEP_ALWAYS; }

static void release(struct host *host, struct counter_file *file) {
  if (file->fd < 0) return;
  close(file->fd);
  file->fd = -1;
  host->descriptors_left++;
}

/* A descriptor, which the caller closes unless it is the file's own. */
static int descriptor(struct host *host, struct counter_file *file) {
  notice_renames(host, file->folder);
  if (file->folder_version != file->folder->version) release(host, file);
  if (file->fd >= 0) return file->fd;
  if (file->folder->keeping != KEEP_NEVER && host->descriptors_left > 0) {
    /* A link's target could be replaced without its folder changing. */
    file->fd = open(file->path, OPEN_FLAGS | O_NOFOLLOW);
    file->folder_version = file->folder->version;
    if (file->fd >= 0) {
      host->descriptors_left--;
      /* Access times are a quarter of the cost on a disk. Only a file's owner may turn them off. */
      if (!file_is_live(file)) fcntl(file->fd, F_SETFL, O_NONBLOCK | O_NOATIME);
    }
    if (file->fd >= 0 || errno != ELOOP) return file->fd;
  }
  return open(file->path, OPEN_FLAGS);
}

static bool make_room(struct bytes *text, size_t used) {
  if (used + LINE_BYTES < text->capacity) return true;
  size_t capacity = text->capacity ? 2 * text->capacity : FIRST_TEXT_BYTES;
  uint8_t *grown = capacity <= MAX_TEXT_BYTES ? realloc(text->data, capacity) : NULL;
  errno = EFBIG;
  if (grown) *text = (struct bytes){.data = grown, .capacity = capacity};
  return grown;
}

static ssize_t read_from_start(int fd, struct bytes *text, bool whole) {
  size_t size = 0;
  ssize_t count;
  do {
    if (!make_room(text, size)) return -1;
    size_t room = whole ? text->capacity - size - 1 : LINE_BYTES;
    if ((count = pread(fd, text->data + size, room, (off_t)size)) < 0) return -1;
    size += (size_t)count;
  } while (whole && count > 0);
  text->data[size] = '\0';
  return (ssize_t)size;
}

static char *read_content(struct host *host, struct counter_file *file, bool whole) {
  for (;;) {
    int fd = descriptor(host, file);
    ssize_t size = fd < 0 ? -1 : read_from_start(fd, &host->text, whole);
    int error = errno;
    if (fd >= 0 && fd != file->fd) close(fd);
    if (size > 0) return (char *)host->text.data;
    if (size < 0) release(host, file);
    if (size < 0 || file->warned || host->waits_left <= 0) {
      file_failed(host, file, size < 0 ? strerror(error) : "empty");
      return NULL;
    }
    /* Caught between a writer's truncating and its writing. */
    host->waits_left--;
    nanosleep(&(struct timespec){.tv_nsec = 2 * NS_PER_MS}, NULL);
  }
}

char *file_read(struct host *host, struct counter_file *file) {
  return read_content(host, file, true);
}

char *file_read_line(struct host *host, struct counter_file *file) {
  return read_content(host, file, false);
}

void file_failed(struct host *host, struct counter_file *file, const char *cause) {
  int64_t now_ns = host_now_ns(host);
  if (!file->failing_since_ns) file->failing_since_ns = now_ns;
  if (!file->warned && (host->thorough || now_ns - file->failing_since_ns >= NS_PER_S)) {
    file->warned = true;
    problems_add(&host->problems, file->device, file->name, cause);
  }
}

void file_succeeded(struct counter_file *file) { file->failing_since_ns = 0; }

const char *file_peek(struct host *host, const char *path) {
  char *line = host_allocate(host, LINE_BYTES);
  int fd = open(path, OPEN_FLAGS);
  if (fd < 0) return line;
  if (read(fd, line, LINE_BYTES - 1) < 0) line[0] = '\0';
  close(fd);
  return line;
}

void files_close(struct host *host) {
  for (struct counter_file *file = host->files; file; file = file->next) release(host, file);
  free(host->text.data);
}
