/*
 * Sends paced writes on from the page cache, which would else gather them and let them go in one
 * burst. It starts the writing and does not wait for it. Leaves errno alone.
 */
#ifndef WEFT_WRITEBACK_H
#define WEFT_WRITEBACK_H

#include <sys/types.h>

#pragma GCC visibility push(hidden)

/* In place of an offset: wherever the descriptor stands. */
#define AT_POSITION ((off_t)-1)

/* Notes bytes that were written up to `end`, and sends them once they make a few pieces. */
void writeback_add(int fd, size_t bytes, off_t end);

/* Sends the rest, before the descriptor is closed. */
void writeback_finish(int fd);

#pragma GCC visibility pop
#endif
