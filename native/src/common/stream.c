#include "common/stream.h"

#include <errno.h>
#include <sys/uio.h>

#include "common/kernel.h"

static uint32_t at_most(uint32_t value, uint32_t limit) { return value < limit ? value : limit; }

/* Counts and indices are bounded here because an onlooker reads them while they change. */
uint8_t *put_bin(uint8_t *at, const struct bin *bin) {
  uint32_t kind = bin->kind;
  if (kind == BIN_EMPTY) return at;
  at = put(put(put(put(at, R_BIN), kind), bin->first), bin->last);
  for (uint32_t i = 0, n = at_most(bin->listed_count, MAX_SLOTS); i < n; i++) {
    uint32_t slot = bin->listed[i] % MAX_SLOTS;
    struct total total = bin->totals[slot];
    at = put(put(put(put(at, R_TOTAL), slot), total.calls), total.ticks);
    at = put(put(put(at, total.least), total.most), total.bytes_plus_1);
  }
  for (uint32_t i = 0, n = at_most(bin->pair_count, MAX_PAIRS); i < n; i++) {
    struct pair pair = bin->pairs[i];
    at = put(put_effect(put(at, R_PAIR), pair.sum), pair.count);
  }
  return at;
}

static uint8_t *put_snapshot(uint8_t *at, const struct stream *stream) {
  at = put_bin(at, &stream->bin);
  for (uint32_t i = 0, n = at_most(stream->depth, MAX_DEPTH); i < n; i++) {
    struct frame frame = stream->frames[i];
    if (!frame.opened) {
      at = put(put(put(put(at, R_STOPPED), frame.slot), frame.start), frame.mode);
    }
  }
  return at;
}

/* Fletcher's sums over 64-bit words: far cheaper than a CRC, and enough to tell a torn block. */
static void add_to_sums(uint64_t sums[2], const void *data, size_t length) {
  const uint8_t *at = data;
  uint64_t plain = sums[0], weighted = sums[1], word;
  for (; length >= sizeof word; at += sizeof word, length -= sizeof word) {
    memcpy(&word, at, sizeof word);
    weighted += plain += word;
  }
  if (length) {
    word = 0;
    memcpy(&word, at, length);
    weighted += plain += word;
  }
  sums[0] = plain;
  sums[1] = weighted;
}

int stream_write_block(int fd, const struct stream *stream, uint32_t flags, uint64_t offset,
                       const uint8_t *records, size_t length) {
  struct block_header header = {.length = (uint32_t)length,
                                .flags = flags,
                                .process = stream->process,
                                .offset = offset,
                                .stream = stream->number,
                                .writer = (uint32_t)getpid(),
                                .clock = clock_identity,
                                .anchor = clock_anchor()};
  uint64_t sums[2] = {0, 0};
  memcpy(header.magic, BLOCK_MAGIC, sizeof header.magic);
  add_to_sums(sums, &header.length, sizeof header - sizeof header.magic - sizeof header.checksum);
  add_to_sums(sums, records, length);
  header.checksum = sums[1] ^ (sums[0] << 32 | sums[0] >> 32);

  /* One call, so that blocks of different processes do not mix. */
  struct iovec parts[] = {{&header, sizeof header}, {(void *)records, length}};
  long written;
  do {
    written = syscall(SYS_writev, fd, parts, 2);
  } while (written < 0 && errno == EINTR);
  return written < 0 ? errno : (size_t)written < sizeof header + length ? ENOSPC : 0;
}

bool stream_has_unsaved(const struct stream *stream) {
  return stream->base + stream->used > stream->saved;
}

int stream_save(struct stream *stream, int trace_fd, int snapshot_fd, uint8_t *room) {
  uint64_t base = stream->base;
  uint64_t end = base + at_most(stream->used, STREAM_BYTES);
  uint64_t saved = stream->saved;
  if (saved < base || saved > end) return 0;
  memcpy(room, stream->bytes + (saved - base), end - saved);
  uint8_t *snapshot = room + (end - saved);
  size_t snapshot_length = (size_t)(put_snapshot(snapshot, stream) - snapshot);
  atomic_thread_fence(memory_order_acquire);
  /* The owner has just saved all of this itself, and is overwriting the buffer. */
  if (stream->base != base) return 0;

  if (end > saved) {
    int error = stream_write_block(trace_fd, stream, 0, saved, room, end - saved);
    if (error) return error;
    atomic_compare_exchange_strong(&stream->saved, &saved, end);
  }
  return stream_write_block(snapshot_fd, stream, BLOCK_SNAPSHOT, end, snapshot, snapshot_length);
}
