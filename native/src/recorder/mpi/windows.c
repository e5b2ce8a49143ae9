#include "recorder/mpi/windows.h"

#include "recorder/mpi/handles.h"

static struct handles comm_ids;

void window_created(struct thread *self, word comm, word window) {
  int32_t id = comm_of(comm)->id;
  handles_put_number(&comm_ids, handle_at(window, 0), id);
  about(self, id, NONE, NONE);
}

int32_t window_forget(word window) {
  return window ? handles_take_number(&comm_ids, handle_at(window, 0)) : NONE;
}

void about_window(struct thread *self, word window) {
  about(self, handles_number(&comm_ids, handle(window)), NONE, NONE);
}

void accessed(struct thread *self, word window, word target, int64_t put, int64_t fetched) {
  int32_t comm = handles_number(&comm_ids, handle(window));
  bool reached = (int)target != mpi.proc_null;
  int64_t bytes = 0;
  if (reached && put != NONE) {
    mpi_effect(self, (struct effect){R_TO_PEER, comm, (int)target, KIND_RMA, put});
    bytes += put;
  }
  if (reached && fetched != NONE) {
    mpi_effect(self, (struct effect){R_FROM_PEER, comm, (int)target, KIND_RMA, fetched});
    bytes += fetched;
  }
  about(self, comm, NONE, bytes);
}
