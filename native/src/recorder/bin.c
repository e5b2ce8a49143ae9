#include "recorder/bin.h"

/* A profile's bins last this fraction of its age, so a day of running makes under 800 of them. */
enum { AGE_PER_BIN = 100 };

void bin_flush(struct thread *self) {
  struct stream *stream = self->writer.stream;
  struct bin *bin = &stream->bin;
  if (bin->kind == BIN_EMPTY) return;
  /* Published whole, so that a snapshot never repeats a part of it. */
  size_t most = MAX_TOTAL_BYTES * (1 + bin->listed_count) + MAX_PAIR_BYTES * bin->pair_count;
  if (stream->used + most + MAX_RECORD > STREAM_BYTES) writer_flush(&self->writer);
  uint8_t *end = put_bin(writer_begin(&self->writer), bin);

  bin->kind = BIN_EMPTY;
  for (uint32_t i = 0; i < bin->listed_count; i++) bin->totals[bin->listed[i]] = (struct total){0};
  if (bin->pair_count) memset(self->pair_index, 0, sizeof self->pair_index);
  bin->listed_count = bin->pair_count = 0;
  writer_publish(&self->writer, end);
}

/* The next whole second of the process's life, or later for an old profile. */
static uint64_t next_deadline(bool widen) {
  struct anchor now = clock_anchor();
  int64_t age_ns = now.monotonic_ns - process.start.monotonic_ns;
  if (age_ns <= 0) return now.tick + NS_PER_S;
  int64_t seconds = age_ns / NS_PER_S;
  int64_t due_ns = (seconds + 1 + (widen ? seconds / AGE_PER_BIN : 0)) * NS_PER_S;
  double ticks_per_ns = (double)(now.tick - process.start.tick) / (double)age_ns;
  return now.tick + (uint64_t)((double)(due_ns - age_ns) * ticks_per_ns);
}

void bin_cover_call(struct thread *self, enum bin_kind kind) {
  struct bin *bin = &self->writer.stream->bin;
  uint64_t start = self->frame->start;
  if (kind == BIN_TOTALS && process.over_budget) kind = BIN_OVERFLOW;
  if (UNLIKELY(self->returned >= self->bin_deadline)) {
    bin_flush(self);
    self->bin_deadline = next_deadline(!process.over_budget);
  }
  if (UNLIKELY(bin->kind != kind)) {
    bin_flush(self);
    bin->first = start;
    bin->kind = kind;
  }
  bin->last = self->returned;
}

static struct total *total_of(struct thread *self, uint32_t slot) {
  struct bin *bin = &self->writer.stream->bin;
  struct total *total = &bin->totals[slot];
  if (UNLIKELY(!total->listed)) {
    total->listed = true;
    bin->listed[bin->listed_count++] = (uint16_t)slot;
  }
  return total;
}

void bin_add_call(struct thread *self, uint32_t slot, uint64_t ticks) {
  struct total *total = total_of(self, slot);
  if (!total->calls || ticks < total->least) total->least = ticks;
  if (ticks > total->most) total->most = ticks;
  total->ticks += ticks;
  total->calls++;
}

void bin_add_bytes(struct thread *self, uint32_t slot, int64_t bytes) {
  struct total *total = total_of(self, slot);
  total->bytes_plus_1 += (uint64_t)bytes + !total->bytes_plus_1;
}

void bin_add_pair(struct thread *self, struct effect effect) {
  struct bin *bin = &self->writer.stream->bin;
  if (UNLIKELY(bin->pair_count == MAX_PAIRS)) {
    enum bin_kind kind = bin->kind;
    bin_flush(self);
    bin_cover_call(self, kind);
  }
  uint64_t key = ((uint64_t)effect.comm << 44) + ((uint64_t)effect.tag << 24) +
                 ((uint64_t)effect.peer << 5) + (uint64_t)effect.type;
  uint32_t place = hash_word(key, PAIR_INDEX_BITS);
  for (uint32_t found; (found = self->pair_index[place]);) {
    struct pair *pair = &bin->pairs[found - 1];
    if (pair->sum.peer == effect.peer && pair->sum.comm == effect.comm &&
        pair->sum.tag == effect.tag && pair->sum.type == effect.type) {
      pair->sum.bytes += effect.bytes;
      pair->count++;
      return;
    }
    place = (place + 1) % (1 << PAIR_INDEX_BITS);
  }
  bin->pairs[bin->pair_count] = (struct pair){effect, 1};
  self->pair_index[place] = (uint16_t)++bin->pair_count;
}
