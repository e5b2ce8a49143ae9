#include "recorder/thread.h"

#include <errno.h>
#include <pthread.h>
#include <sys/mman.h>

#include "recorder/call.h"
#include "recorder/definitions.h"

THREAD_LOCAL struct thread *current_thread;
static THREAD_LOCAL struct thread *shielded_thread;

/* Stands in for threads that are not recorded. Never written. */
static struct thread unrecorded = {.inside = INSIDE_CALL};
static pthread_key_t at_thread_exit;

/* Threads that have ended pass on their stream, so their number stays that of the most at once.
   Guarded by the definitions' lock. */
static struct thread *idle;
static uint32_t stream_count;

void thread_shield(bool on) {
  if (on) shielded_thread = current_thread;
  current_thread = on ? &unrecorded : shielded_thread;
}

void thread_settle(struct thread *self) {
  self->returned = clock_tick();
  /* A cancelled thread never returns from its call. */
  while (self->writer.stream->depth) {
    self->frame = &self->writer.stream->frames[self->writer.stream->depth - 1];
    self->call_bytes = NONE;
    call_record(self);
  }
  bin_flush(self);
}

static void retire(void *thread) {
  struct thread *self = thread;
  if (self != current_thread) return;
  current_thread = &unrecorded;
  thread_settle(self);
  self->regions_too_deep = 0;
  self->capturing = NULL;
  if (definitions_lock()) {
    self->next_idle = idle;
    idle = self;
    definitions_unlock();
  }
}

bool threads_prepare(void) { return !pthread_key_create(&at_thread_exit, retire); }

void threads_forget(void) {
  current_thread = NULL;
  idle = NULL;
  stream_count = 0;
}

static struct thread *create(void) {
  struct thread *self =
      mmap(NULL, sizeof *self, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (self == MAP_FAILED) return NULL;
  if (writer_open(&self->writer, ++stream_count)) return self;
  munmap(self, sizeof *self);
  return NULL;
}

struct thread *thread_start(void) {
  if (process_mode() == MODE_OFF || !process_is_self()) return &unrecorded;
  int saved_errno = errno;
  current_thread = &unrecorded;
  if (definitions_lock()) {
    struct thread *self = idle ? idle : create();
    if (idle) idle = idle->next_idle;
    definitions_unlock();
    if (self) {
      pthread_setspecific(at_thread_exit, self);
      self->inside = INSIDE_NOTHING;
      current_thread = self;
    }
  }
  errno = saved_errno;
  return current_thread;
}

/* Numbers the slots afresh. Those of calls and regions that are under way are kept. */
static void recycle_slots(struct thread *self) {
  struct stream *stream = self->writer.stream;
  struct slot *in_use = self->slots_in_use;
  bin_flush(self);
  for (uint32_t i = 0; i < stream->depth; i++) in_use[i] = self->slots[stream->frames[i].slot];
  memset(self->slot_index, 0, sizeof self->slot_index);
  self->slot_count = 0;
  for (uint32_t i = 0; i < stream->depth; i++) {
    stream->frames[i].slot = (uint16_t)thread_add_slot(self, in_use[i]);
  }
}

uint32_t thread_add_slot(struct thread *self, struct slot slot) {
  uint32_t place = slot_place(slot);
  for (uint32_t found; (found = self->slot_index[place]);) {
    if (slot_equals(&self->slots[found - 1], slot)) return found - 1;
    place = (place + 1) % (1 << SLOT_INDEX_BITS);
  }
  if (self->slot_count == MAX_SLOTS) {
    recycle_slots(self);
    return thread_add_slot(self, slot);
  }
  uint32_t number = self->slot_count++;
  self->slots[number] = slot;
  self->slot_index[place] = (uint16_t)(number + 1);
  define_module_at(slot.caller);

  uint8_t *at = put(put(put(writer_begin(&self->writer), R_SLOT), number), slot.function->api);
  at = put(put(put(at, slot.nested), (uintptr_t)slot.caller), (uint32_t)slot.text + 1);
  writer_publish(&self->writer, put_text(at, slot.function->name));
  return number;
}
