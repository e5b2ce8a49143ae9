#include "recorder/mpi/narrowing.h"

#include <stdlib.h>

#include "recorder/mpi/handles.h"

/* The same in Open MPI, MPICH and the standard ABI. */
enum { ERROR_COUNT = 2 };

struct narrow_array {
  struct narrow_array *next;
  int values[];
};

/* A request has ended by the time its handle is given out again, and handles are few. */
static struct handles arrays_in_use;

void narrow_count(struct narrowed *narrowed, word count) {
  if (count != (int)count) narrowed->error = ERROR_COUNT;
}

word narrow_array(struct narrowed *narrowed, word array, int length) {
  if (!array || !length) return array;
  struct narrow_array *copy = length < 0 ? NULL : malloc(sizeof *copy + length * sizeof(int));
  if (!copy) {
    narrowed->error = ERROR_COUNT;
    return array;
  }
  for (int i = 0; i < length; i++) {
    narrow_count(narrowed, ((const int64_t *)array)[i]);
    copy->values[i] = (int)((const int64_t *)array)[i];
  }
  copy->next = narrowed->arrays;
  narrowed->arrays = copy;
  return (word)copy->values;
}

void narrow_end(struct narrowed *narrowed, word request) {
  struct narrow_array *done = narrowed->arrays;
  if (done && request) {
    mpi_lock();
    done = handles_remove(&arrays_in_use, handle_at(request, 0));
    handles_put(&arrays_in_use, handle_at(request, 0), narrowed->arrays);
    mpi_unlock();
  }
  while (done) {
    struct narrow_array *next = done->next;
    free(done);
    done = next;
  }
}
