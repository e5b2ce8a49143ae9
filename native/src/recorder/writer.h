/* The owner's end of a stream. */
#ifndef WEFT_WRITER_H
#define WEFT_WRITER_H

#include "recorder/process.h"

#pragma GCC visibility push(hidden)

struct writer {
  struct stream *stream;
  uint32_t limit;   /* records may begin below this; beyond it lies the slow path */
  uint32_t charged; /* bytes of the buffer that the process's budget knows of */
  struct writer *next;
};

bool writer_open(struct writer *writer, uint32_t number);

/* Saves the buffer and empties it. */
void writer_flush(struct writer *writer);

void writer_pass_limit(struct writer *writer);

/* Where the next records go; there is room for MAX_RECORD bytes. Leaves errno alone. */
ALWAYS_INLINE uint8_t *writer_begin(struct writer *writer) {
  struct stream *stream = writer->stream;
  if (UNLIKELY(atomic_load_explicit(&stream->used, memory_order_relaxed) >= writer->limit)) {
    writer_pass_limit(writer);
  }
  return stream->bytes + atomic_load_explicit(&stream->used, memory_order_relaxed);
}

ALWAYS_INLINE void writer_publish(struct writer *writer, const uint8_t *end) {
  struct stream *stream = writer->stream;
  atomic_store_explicit(&stream->used, (uint32_t)(end - stream->bytes), memory_order_release);
}

/* Saves all streams as an onlooker would. Takes no lock, so a signal handler may call it. */
void writers_save_all(void);

/* In the child of a fork: cuts every stream loose from the parent's memory. */
void writers_forget(void);

#pragma GCC visibility pop
#endif
