/*
 * Paces the job's file I/O. The throttle stands between the wrappers and the C library, and only in
 * a throttled process: otherwise no transfer passes through any of it.
 */
#ifndef WEFT_THROTTLE_H
#define WEFT_THROTTLE_H

#include <stdbool.h>

#pragma GCC visibility push(hidden)

bool throttle_is_wanted(void);

/* Once the wrappers have found the real functions. */
void throttle_start(void);

/* Its parts: POSIX reads and writes; copies within the kernel; aio; stdio. */
void posix_divert(void);
void copies_divert(void);
void aio_divert(void);
bool streams_divert(void);

#pragma GCC visibility pop
#endif
