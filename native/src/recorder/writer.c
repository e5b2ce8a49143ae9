#include "recorder/writer.h"

#include <errno.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include "common/channel.h"
#include "common/kernel.h"
#include "common/settings.h"

enum { FULL = STREAM_BYTES - MAX_RECORD, AGENT_WAIT_MS = 1000 };

static _Atomic(struct writer *) writers;
static _Atomic int64_t charged_bytes;

/* Memory for the agent to see. Growing it past a file size limit would raise a signal. */
static int shared_memory(void) {
  struct rlimit limit;
  if (getrlimit(RLIMIT_FSIZE, &limit) || limit.rlim_cur < sizeof(struct stream)) return -1;
  int fd = (int)syscall(SYS_memfd_create, "weft", MFD_CLOEXEC);
  if (fd >= 0 && syscall(SYS_ftruncate, fd, sizeof(struct stream))) {
    kernel_close(fd);
    return -1;
  }
  return fd;
}

bool writer_open(struct writer *writer, uint32_t number) {
  int fd = shared_memory();
  struct stream *stream = mmap(NULL, sizeof *stream, PROT_READ | PROT_WRITE,
                               fd < 0 ? MAP_PRIVATE | MAP_ANONYMOUS : MAP_SHARED, fd, 0);
  if (stream != MAP_FAILED) {
    stream->process = process.id;
    stream->clock = clock_identity;
    stream->number = number;
    *writer = (struct writer){.stream = stream, .next = writers};
    while (!atomic_compare_exchange_weak(&writers, &writer->next, writer)) continue;
    if (fd >= 0) channel_send(MESSAGE_STREAM, "", fd);
  }
  if (fd >= 0) kernel_close(fd);
  return stream != MAP_FAILED;
}

static void exceed_budget(void) {
  if (process_mode() == MODE_TRACE) process.over_budget = true;
  process_stop_tracing();
}

/*
 * Runs `write` on the host's trace file. The file is opened each time, so the job never finds a
 * descriptor of ours, and with SIGXFSZ held, so a file size limit cannot end it.
 */
static int with_trace_file(int (*write)(int fd, struct stream *), struct stream *stream) {
  if (process_mode() == MODE_OFF) return 0;
  sigset_t too_large, old;
  sigemptyset(&too_large);
  sigaddset(&too_large, SIGXFSZ);
  pthread_sigmask(SIG_BLOCK, &too_large, &old);
  int fd = kernel_open(settings.trace_path, O_WRONLY | O_CREAT | O_APPEND);
  int error = fd < 0 ? errno : write(fd, stream);
  if (fd >= 0) {
    /* Processes without a rank have no share of the budget, so the file's size holds them. */
    if (syscall(SYS_lseek, fd, 0L, SEEK_CUR) > settings.max_bytes) exceed_budget();
    if (syscall(SYS_close, fd) && !error && errno != EINTR) error = errno;
  }
  if (error == EFBIG) sigtimedwait(&too_large, NULL, &(struct timespec){0});
  pthread_sigmask(SIG_SETMASK, &old, NULL);
  return error;
}

static bool lacks_descriptors(int error) { return error == EMFILE || error == ENFILE; }

/* The agent has a descriptor of its own, and comes by twice a second. */
static bool agent_saves(const struct stream *stream) {
  for (int i = 0; i < AGENT_WAIT_MS && stream_has_unsaved(stream); i++) {
    syscall(SYS_nanosleep, &(struct timespec){.tv_nsec = NS_PER_MS}, NULL);
  }
  return !stream_has_unsaved(stream);
}

static int write_unsaved(int fd, struct stream *stream) {
  uint64_t saved = stream->saved, base = stream->base;
  return stream_write_block(fd, stream, 0, saved, stream->bytes + (saved - base),
                            base + stream->used - saved);
}

void writer_flush(struct writer *writer) {
  int saved_errno = errno;
  struct stream *stream = writer->stream;
  uint64_t end = stream->base + stream->used;
  if (stream->process == process.id && stream_has_unsaved(stream)) {
    int error = with_trace_file(write_unsaved, stream);
    if (error && !(lacks_descriptors(error) && agent_saves(stream))) process_stop_recording(error);
  }
  charged_bytes += stream->used - writer->charged;
  writer->charged = writer->limit = 0;
  /* In this order, an onlooker never pairs the new base with the old bytes. */
  stream->saved = end;
  stream->used = 0;
  stream->base = end;
  atomic_thread_fence(memory_order_release);
  errno = saved_errno;
}

void writer_pass_limit(struct writer *writer) {
  if (writer->stream->used >= FULL) writer_flush(writer);
  uint32_t used = writer->stream->used;
  int64_t left = process.budget_bytes - (charged_bytes += used - writer->charged);
  writer->charged = used;
  if (left <= 0) exceed_budget();
  writer->limit = left > 0 && used + left < FULL ? (uint32_t)(used + left) : FULL;
}

static int save_each(int fd, struct stream *unused) {
  (void)unused;
  uint8_t *room = mmap(0, SAVE_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (room == MAP_FAILED) return errno;
  int error = 0;
  for (struct writer *writer = writers; writer && !error; writer = writer->next) {
    error = stream_save(writer->stream, fd, fd, room);
  }
  munmap(room, SAVE_BYTES);
  return error;
}

void writers_save_all(void) {
  int error = writers ? with_trace_file(save_each, NULL) : 0;
  if (error && !lacks_descriptors(error)) process_stop_recording(error);
}

/* Blank pages, not none: the fork may have happened inside a wrapper, which will go on writing. */
void writers_forget(void) {
  for (struct writer *writer = writers; writer; writer = writer->next) {
    mmap(writer->stream, sizeof *writer->stream, PROT_READ | PROT_WRITE,
         MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED | MAP_NORESERVE, -1, 0);
    writer->charged = 0;
  }
  writers = NULL;
  charged_bytes = 0;
}
