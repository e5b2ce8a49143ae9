/* Describes each form of read and write as a transfer. */
#include "recorder/next.h"
#include "recorder/throttle/throttle.h"
#include "recorder/throttle/transfer.h"

/* The arguments are a descriptor, memory and a count, and then as these say. */
enum form {
  PLAIN = 0,
  VECTOR = 1,  /* the memory is a list of parts */
  OFFSET = 2,  /* an offset follows */
  FLAGS = 4,   /* and flags, with which an offset of -1 is the position */
  CHECKED = 8, /* the size of the memory comes last, and too small a one ends the program */
};

#define EACH_FORM(X)                              \
  X(read, READING, PLAIN)                         \
  X(__read_chk, READING, CHECKED)                 \
  X(pread, READING, OFFSET)                       \
  X(pread64, READING, OFFSET)                     \
  X(__pread_chk, READING, OFFSET | CHECKED)       \
  X(__pread64_chk, READING, OFFSET | CHECKED)     \
  X(readv, READING, VECTOR)                       \
  X(preadv, READING, VECTOR | OFFSET)             \
  X(preadv64, READING, VECTOR | OFFSET)           \
  X(preadv2, READING, VECTOR | OFFSET | FLAGS)    \
  X(preadv64v2, READING, VECTOR | OFFSET | FLAGS) \
  X(write, WRITING, PLAIN)                        \
  X(pwrite, WRITING, OFFSET)                      \
  X(pwrite64, WRITING, OFFSET)                    \
  X(writev, WRITING, VECTOR)                      \
  X(pwritev, WRITING, VECTOR | OFFSET)            \
  X(pwritev64, WRITING, VECTOR | OFFSET)          \
  X(pwritev2, WRITING, VECTOR | OFFSET | FLAGS)   \
  X(pwritev64v2, WRITING, VECTOR | OFFSET | FLAGS)

static word run(void *real, enum direction direction, enum form form, word fd, word memory,
                word count, word fourth, word fifth) {
  struct iovec only = {(void *)memory, (size_t)count};
  bool overflows = form & CHECKED && (size_t)count > (size_t)(form & OFFSET ? fifth : fourth);
  bool bad_offset = form & OFFSET && !(form & FLAGS) && fourth < 0;
  bool has_flags = form & FLAGS && (int)fifth;
  return transfer_run(&(struct transfer){.direction = direction,
                                         .fd = (int)fd,
                                         .parts = form & VECTOR ? (struct iovec *)memory : &only,
                                         .part_count = form & VECTOR ? (int)count : 1,
                                         .offset = form & OFFSET ? fourth : AT_POSITION,
                                         .indivisible = overflows || bad_offset || has_flags,
                                         .real = real,
                                         .arguments = {fd, memory, count, fourth, fifth}});
}

#define DEFINE(symbol, direction, form)                                          \
  static void *real_##symbol;                                                    \
  static word paced_##symbol(word fd, word memory, word count, word a, word b) { \
    return run(real_##symbol, direction, form, fd, memory, count, a, b);         \
  }
EACH_FORM(DEFINE)

static int (*real_close)(int);

static int paced_close(int fd) {
  writeback_finish(fd);
  return real_close(fd);
}

#define DIVERT(symbol, direction, form) NEXT_DIVERT(symbol);

void posix_divert(void) {
  EACH_FORM(DIVERT)
  NEXT_DIVERT(close);
}
