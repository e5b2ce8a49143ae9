/* The stream of what a process's threads refer to by number. All of it leaves errno alone. */
#ifndef WEFT_DEFINITIONS_H
#define WEFT_DEFINITIONS_H

#include "recorder/writer.h"

#pragma GCC visibility push(hidden)

/* Locks the stream, and starts it if need be. NULL, and not locked, if that fails. */
struct writer *definitions_lock(void);
void definitions_unlock(void);

/* The number of a path or a region's name, or NONE. */
int32_t define_text(const char *text);

/* Makes sure that the program or library at this address is defined. */
void define_module_at(const void *address);

void define_rank(int rank, int size, bool left_out, const char *job_key);

/* Keeps a warning with the recording. */
void define_warning(const char *text);

/* Does nothing for a process that recorded nothing. */
void define_exit(void);

void definitions_save(void);
void definitions_forget(void);

#pragma GCC visibility pop
#endif
