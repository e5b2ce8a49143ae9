#include "agent/clients.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "agent/process_log.h"
#include "common/kernel.h"
#include "common/settings.h"
#include "common/stream.h"

struct held_stream {
  struct stream *stream;
  struct held_stream *next;
};

struct client {
  pid_t pid;
  struct held_stream *streams; /* oldest first, so definitions are saved before their uses */
  struct observed *observed;
  struct client *next;
};

static struct client *clients;
static int trace_fd = -1, status_fd = -1;
static struct client *watched;
static int watched_fd = -1;
static uint8_t room[SAVE_BYTES];

static int open_once(int *fd, const char *suffix, int flags) {
  char path[sizeof settings.trace_path];
  if (*fd < 0) {
    settings_host_file(path, suffix);
    *fd = kernel_open(path, O_WRONLY | O_CREAT | flags);
  }
  return *fd;
}

/* Failures are left to the streams' owners, who meet them too and can tell the user. */
static void save(struct stream *stream, int snapshot_fd) {
  stream_save(stream, open_once(&trace_fd, "trace", O_APPEND), snapshot_fd, room);
}

static void end_streams(struct client *client) {
  while (client->streams) {
    struct held_stream *held = client->streams;
    client->streams = held->next;
    save(held->stream, open_once(&trace_fd, "trace", O_APPEND));
    munmap(held->stream, sizeof *held->stream);
    free(held);
  }
}

static struct client *client_of(pid_t pid) {
  struct client *client = clients;
  while (client && client->pid != pid) client = client->next;
  if (!client && (client = malloc(sizeof *client))) {
    *client = (struct client){.pid = pid, .observed = process_log_add(pid), .next = clients};
    clients = client;
  }
  return client;
}

void clients_join(pid_t pid) {
  struct client *client = client_of(pid);
  if (client) end_streams(client);
}

void clients_ending(pid_t pid) {
  struct client *client = client_of(pid);
  if (client) process_log_read(client->observed, true);
}

void clients_add_stream(pid_t pid, int memory_fd) {
  struct stat status;
  struct client *client = client_of(pid);
  if (!client || fstat(memory_fd, &status) || status.st_size != sizeof(struct stream)) return;
  struct stream *stream =
      mmap(NULL, sizeof *stream, PROT_READ | PROT_WRITE, MAP_SHARED, memory_fd, 0);
  if (stream == MAP_FAILED) return;
  struct held_stream **last = &client->streams;
  while (*last) last = &(*last)->next;
  /* The agent's anchors would misdate the ticks of another clock. */
  if (stream->clock == clock_identity && (*last = malloc(sizeof **last))) {
    **last = (struct held_stream){.stream = stream};
  } else {
    munmap(stream, sizeof *stream);
  }
}

/* A process whose first thread has ended is a zombie too, so the threads are counted. */
static bool is_zombie(pid_t pid) {
  char path[32], text[512], state = 0;
  long threads = 0;
  snprintf(path, sizeof path, "/proc/%d/stat", pid);
  const char *fields = strrchr(kernel_read_text(path, text, sizeof text), ')');
  if (fields) {
    sscanf(fields, ") %c %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %ld",
           &state, &threads);
  }
  return state == 'Z' && threads <= 1;
}

static void forget(struct client **link) {
  struct client *client = *link;
  *link = client->next;
  if (client == watched) {
    if (watched_fd >= 0) close(watched_fd);
    watched = NULL;
    watched_fd = -1;
  }
  end_streams(client);
  process_log_remove(client->observed);
  free(client);
}

int clients_watch(void) {
  if (!watched && clients) {
    for (watched = clients; watched->next;) watched = watched->next;
    watched_fd = (int)syscall(SYS_pidfd_open, watched->pid, 0);
  }
  return watched_fd;
}

void clients_reap(bool find_zombies, bool watched_ended) {
  for (struct client **link = &clients; *link;) {
    pid_t pid = (*link)->pid;
    if ((watched_ended && *link == watched) || (kill(pid, 0) && errno == ESRCH) ||
        (find_zombies && is_zombie(pid))) {
      forget(link);
    } else {
      link = &(*link)->next;
    }
  }
}

void clients_save(void) {
  int fd = open_once(&status_fd, "status", 0);
  lseek(fd, 0, SEEK_SET);
  for (struct client *client = clients; client; client = client->next) {
    for (struct held_stream *held = client->streams; held; held = held->next) {
      save(held->stream, fd);
    }
    if (client->streams) process_log_read(client->observed, false);
  }
  /* A tail that could not be cut off holds older snapshots, which the reader passes over. */
  static off_t size = -1;
  off_t end = lseek(fd, 0, SEEK_CUR);
  if ((size >= 0 && end >= size) || !ftruncate(fd, end)) size = end;
}

void clients_release(void) {
  char path[sizeof settings.trace_path];
  while (clients) forget(&clients);
  if (trace_fd >= 0) close(trace_fd);
  settings_host_file(path, "status");
  unlink(path);
}

bool clients_remain(void) { return clients; }
