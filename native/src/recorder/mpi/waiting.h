/* The waits and tests. They overwrite the handles that they complete, so those are copied first. */
#ifndef WEFT_MPI_WAITING_H
#define WEFT_MPI_WAITING_H

#include "recorder/mpi/library.h"

#pragma GCC visibility push(hidden)

struct waiting {
  int count;
  word requests; /* the program's array */
  word before;   /* our copy of it */
  word statuses;
};

/* Points `*statuses` to room for `status_count` if the program ignores them. Statuses are cleared
   where they are ours, since a library may leave that of a send untouched. */
struct waiting waiting_begin(struct thread *self, int count, word requests, word *statuses,
                             int status_count);

/* Both tell whether any request was completed. `flag` and `outcount` are pointers, or 0 for the
   calls that have none. */
bool completed_all(struct thread *self, const struct waiting *waiting, int result, word flag);
bool completed_some(struct thread *self, const struct waiting *waiting, int result, word outcount,
                    word indices);

#pragma GCC visibility pop
#endif
