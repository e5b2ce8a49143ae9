/* The bytes that this host may move. Safe in signal handlers, and leaves errno alone. */
#ifndef WEFT_BUDGET_H
#define WEFT_BUDGET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#pragma GCC visibility push(hidden)

/* The most to move at once: about a millisecond's worth, a power of two, and PIPE_BUF or more. */
extern size_t piece_bytes;

/* False if the budget is this process's own, because it cannot be shared. */
bool budget_open(int64_t bytes_per_second, const char *job);

/*
 * Before a transfer: waits until the rate allows so many more bytes, which may be none. Signals are
 * handled, but do not end the wait.
 */
void budget_spend(size_t bytes);

/* After it: waits for the bytes that moved unpaid, or takes back those that did not move. */
void budget_settle(size_t paid, size_t moved);

#pragma GCC visibility pop
#endif
