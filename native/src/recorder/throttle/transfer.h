/* One read or write of the program's, carried out at the rate. */
#ifndef WEFT_TRANSFER_H
#define WEFT_TRANSFER_H

#include <sys/uio.h>

#include "recorder/process.h"
#include "recorder/throttle/writeback.h"

#pragma GCC visibility push(hidden)

/* The most that Linux moves in one call. */
#define MAX_TRANSFER_BYTES ((size_t)0x7ffff000)

/* O_DIRECT needs whole blocks, which are no larger than this. */
enum { MIN_DIRECT_PIECE_BYTES = 64 << 10 };

enum direction { READING, WRITING };

struct transfer {
  enum direction direction;
  int fd;
  const struct iovec *parts;
  int part_count;
  off_t offset;     /* or AT_POSITION */
  bool indivisible; /* for a reason that the descriptor does not show */
  /* The call as the program made it. */
  word (*real)(word, word, word, word, word);
  word arguments[5];
};

void transfers_prepare(void);

/* Gives the result, and leaves the errno and the position, that the call itself would have. */
ssize_t transfer_run(const struct transfer *transfer);

#pragma GCC visibility pop
#endif
