/*
 * Writes HOST.counters: a run of frames, each appended by one write, so that a frame that is cut
 * off or damaged costs only itself. weft.source.counters.CounterLog reads it.
 *
 *   frame    "WEFTCNT1", u32 length of the payload, u32 CRC-32 of the payload, payload
 *   payload  u64 that tells this sampler from others in the file, text host, records
 *   record   0, number channel, text device, text name    defines a channel
 *            1, text                                      a warning
 *            2 + channel, signed time, signed value       a reading
 *
 * u32 and u64 are little-endian, numbers are LEB128, signed ones zigzag, and text is a number and
 * that many bytes. A time is the change from the frame's previous reading, and a value the change
 * from the channel's previous reading in the frame; both start from 0.
 */
#ifndef WEFT_COUNTER_LOG_H
#define WEFT_COUNTER_LOG_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct bytes {
  uint8_t *data;
  size_t size, capacity;
  bool incomplete; /* memory ran out */
};

struct counter_log {
  int fd;
  struct bytes frame; /* the header, then definitions and warnings until they are written */
  size_t header_size;
  struct bytes readings;
  uint64_t frame_number;
  int64_t time_ns;
  uint32_t channel_count;
  bool lost_readings;
};

/* One counter of one device. The strings must outlive it. */
struct channel {
  const char *device, *name;
  uint32_t id;
  uint64_t frame_number; /* of its last reading; 0 before the first */
  uint64_t value;
};

bool log_open(struct counter_log *log, const char *path, const char *host, uint64_t sampler_id);
void log_reading(struct counter_log *log, struct channel *channel, int64_t time_ns, uint64_t value);
void log_warning(struct counter_log *log, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void log_flush(struct counter_log *log);
void log_close(struct counter_log *log);

#endif
