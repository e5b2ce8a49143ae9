#include "counters/counter_log.h"

#include <endian.h>
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LENGTH_AT = 8, CRC_AT = 12, PAYLOAD_AT = 16 };
enum { RECORD_CHANNEL, RECORD_WARNING, RECORD_FIRST_READING };
enum { FULL_FRAME_BYTES = 1 << 20, MAX_WARNING_BYTES = 2048 };

static void put(struct bytes *bytes, const void *data, size_t size) {
  if (bytes->size + size > bytes->capacity) {
    size_t capacity = 2 * (bytes->size + size);
    uint8_t *grown = realloc(bytes->data, capacity);
    if (!grown) {
      bytes->incomplete = true;
      return;
    }
    bytes->data = grown;
    bytes->capacity = capacity;
  }
  if (size) memcpy(bytes->data + bytes->size, data, size);
  bytes->size += size;
}

static void put_number(struct bytes *bytes, uint64_t number) {
  uint8_t encoded[10];
  size_t size = 0;
  for (; number >= 0x80; number >>= 7) encoded[size++] = (uint8_t)(number | 0x80);
  encoded[size++] = (uint8_t)number;
  put(bytes, encoded, size);
}

static void put_change(struct bytes *bytes, uint64_t from, uint64_t to) {
  uint64_t change = to - from;
  put_number(bytes, (change << 1) ^ -(change >> 63));
}

static void put_text(struct bytes *bytes, const char *text) {
  put_number(bytes, strlen(text));
  put(bytes, text, strlen(text));
}

static void set_u32(uint8_t *at, uint32_t value) {
  value = htole32(value);
  memcpy(at, &value, sizeof value);
}

static uint32_t crc32_of(const uint8_t *data, size_t size) {
  uint32_t table[256];
  for (uint32_t byte = 0; byte < 256; byte++) {
    uint32_t entry = byte;
    for (int bit = 0; bit < 8; bit++) entry = (entry >> 1) ^ (0xEDB88320u & -(entry & 1));
    table[byte] = entry;
  }
  uint32_t crc = ~0u;
  for (size_t i = 0; i < size; i++) crc = (crc >> 8) ^ table[(crc ^ data[i]) & 0xFF];
  return ~crc;
}

bool log_open(struct counter_log *log, const char *path, const char *host, uint64_t sampler_id) {
  *log = (struct counter_log){.frame_number = 1};
  log->fd = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  if (log->fd < 0) return false;
  const char start[PAYLOAD_AT] = "WEFTCNT1";
  sampler_id = htole64(sampler_id);
  put(&log->frame, start, sizeof start);
  put(&log->frame, &sampler_id, sizeof sampler_id);
  put_text(&log->frame, host);
  log->header_size = log->frame.size;
  return true;
}

void log_reading(struct counter_log *log, struct channel *channel, int64_t time_ns,
                 uint64_t value) {
  if (channel->frame_number == 0) {
    channel->id = log->channel_count++;
    put_number(&log->frame, RECORD_CHANNEL);
    put_number(&log->frame, channel->id);
    put_text(&log->frame, channel->device);
    put_text(&log->frame, channel->name);
  }
  put_number(&log->readings, RECORD_FIRST_READING + channel->id);
  put_change(&log->readings, (uint64_t)log->time_ns, (uint64_t)time_ns);
  put_change(&log->readings, channel->frame_number == log->frame_number ? channel->value : 0,
             value);
  log->time_ns = time_ns;
  channel->frame_number = log->frame_number;
  channel->value = value;
  if (log->readings.size >= FULL_FRAME_BYTES) log_flush(log);
}

void log_warning(struct counter_log *log, const char *format, ...) {
  char text[MAX_WARNING_BYTES];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  put_number(&log->frame, RECORD_WARNING);
  put_text(&log->frame, text);
}

static bool write_frame(int fd, struct bytes *frame) {
  size_t length = frame->size - PAYLOAD_AT;
  set_u32(frame->data + LENGTH_AT, (uint32_t)length);
  set_u32(frame->data + CRC_AT, crc32_of(frame->data + PAYLOAD_AT, length));
  errno = ENOSPC; /* a short write sets none */
  return write(fd, frame->data, frame->size) == (ssize_t)frame->size;
}

void log_flush(struct counter_log *log) {
  size_t without_readings = log->frame.size;
  put(&log->frame, log->readings.data, log->readings.size);
  errno = ENOMEM;
  bool written =
      !log->frame.incomplete && !log->readings.incomplete && write_frame(log->fd, &log->frame);
  /* Definitions and warnings wait for the disk to have room again; readings are dropped. */
  log->frame.size = written ? log->header_size : without_readings;
  if (!written && !log->lost_readings) {
    log->lost_readings = true;
    log_warning(log, "some counter readings could not be written: %s", strerror(errno));
  }
  log->readings.size = 0;
  log->readings.incomplete = false;
  log->time_ns = 0;
  log->frame_number++;
}

void log_close(struct counter_log *log) {
  close(log->fd);
  free(log->frame.data);
  free(log->readings.data);
}
