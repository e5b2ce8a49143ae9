/*
 * Which file a descriptor or a path means: the number of its text, or NONE for sockets, pipes and
 * all else that is not storage. Allocates nothing and leaves errno alone.
 */
#ifndef WEFT_FILES_H
#define WEFT_FILES_H

#include "recorder/process.h"

#pragma GCC visibility push(hidden)

int32_t file_of_fd(word fd);
int32_t file_at(word dir, word name);

/* As file_of_fd, but NONE for a descriptor that no recorded call has used. */
int32_t file_if_known(word fd);

/* A negative `fd` is a failed open. */
void file_opened(word fd, int32_t file);
void file_closed(word fd);
void files_closed(unsigned first, unsigned last);

void files_forget(void);

#pragma GCC visibility pop
#endif
