#include "recorder/definitions.h"

#include <errno.h>
#include <pthread.h>

#include "common/hash.h"
#include "common/kernel.h"
#include "common/settings.h"
#include "recorder/modules.h"

enum { TEXT_CACHE_BITS = 12 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct writer writer;

/* A text that has dropped out is defined again under a new number, which only costs space. */
static struct {
  uint64_t hash;
  int32_t id;
} text_cache[1 << TEXT_CACHE_BITS];
static int32_t text_count;

static bool start_stream(void) {
  int saved_errno = errno;
  bool opened = writer_open(&writer, DEFINITIONS_STREAM);
  errno = saved_errno;
  if (!opened) return false;
  uint8_t *at = put(put(writer_begin(&writer), R_PROCESS), (uint64_t)process.pid);
  at = put(put(at, process.start.tick), (uint64_t)process.start.monotonic_ns);
  at = put_text(put(at, (uint64_t)process.start.realtime_ns), settings.host);
  writer_publish(&writer, put_text(at, program_invocation_short_name));
  return true;
}

struct writer *definitions_lock(void) {
  pthread_mutex_lock(&lock);
  if (writer.stream || start_stream()) return &writer;
  pthread_mutex_unlock(&lock);
  return NULL;
}

void definitions_unlock(void) { pthread_mutex_unlock(&lock); }

static void publish_and_unlock(const uint8_t *end) {
  writer_publish(&writer, end);
  definitions_unlock();
}

int32_t define_text(const char *text) {
  if (!definitions_lock()) return NONE;
  /* Seeded by the process, so that a forked child finds nothing of its parent's. */
  uint64_t hash = hash_text(HASH_SEED ^ process.id, text);
  uint32_t place = hash_word(hash, TEXT_CACHE_BITS);
  if (text_cache[place].hash != hash) {
    text_cache[place].hash = hash;
    text_cache[place].id = text_count;
    uint8_t *at = put(put(writer_begin(&writer), R_TEXT), (uint32_t)text_count);
    writer_publish(&writer, put_text(at, text));
    text_count = (text_count + 1) & INT32_MAX;
  }
  int32_t id = text_cache[place].id;
  definitions_unlock();
  return id;
}

void define_module_at(const void *address) {
  int saved_errno = errno;
  struct module *module = module_at((uintptr_t)address);
  if (module && atomic_exchange(&module->defined_for, process.id) != process.id) {
    /* Size and time let the reader refuse a file that was rebuilt since. */
    struct stat file = {0};
    kernel_stat(module->path, &file);
    if (definitions_lock()) {
      uint8_t *at = put(put(put(writer_begin(&writer), R_MODULE), module->start), module->end);
      at = put(put(put(at, module->bias), (uint64_t)file.st_size), (uint64_t)file.st_mtime);
      publish_and_unlock(put_text(at, module->path));
    }
  }
  errno = saved_errno;
}

void define_rank(int rank, int size, bool left_out, const char *job_key) {
  if (!definitions_lock()) return;
  uint8_t *at = put(put(put(writer_begin(&writer), R_RANK), (uint32_t)rank), (uint32_t)size);
  publish_and_unlock(put_text(put(at, left_out), job_key));
}

void define_warning(const char *text) {
  if (definitions_lock()) publish_and_unlock(put_text(put(writer_begin(&writer), R_WARNING), text));
}

void define_exit(void) {
  if (writer.stream && definitions_lock()) {
    publish_and_unlock(put(put(writer_begin(&writer), R_EXIT), clock_tick()));
  }
}

void definitions_save(void) {
  if (!definitions_lock()) return;
  writer_flush(&writer);
  definitions_unlock();
}

void definitions_forget(void) {
  lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
  writer.stream = NULL;
}
