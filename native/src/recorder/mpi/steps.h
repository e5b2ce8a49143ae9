/* The steps of an MPI wrapper: inlined into the frequent calls, and shared by all others. */
#ifndef WEFT_MPI_STEPS_H
#define WEFT_MPI_STEPS_H

STEP void mpi_begin(struct thread *self, const struct function *function, const void *caller,
                    int32_t file) {
  call_begin(self, (struct slot){function, fortran_caller ? fortran_caller : caller, file, false});
  if (function->api == API_MPIIO) thread_set_inside(self, INSIDE_MPI_IO);
}

STEP void mpi_leave(struct thread *self, bool fold) {
  if (fold) {
    call_fold(self);
  } else {
    call_end(self);
  }
  thread_set_inside(self, INSIDE_NOTHING);
}

ALWAYS_INLINE void message_effect(struct thread *self, enum record_type type, word comm, int peer,
                                  int tag, int64_t bytes) {
  int32_t id = comm_of(comm)->id;
  if (UNLIKELY(peer == mpi.proc_null)) {
    about(self, id, NONE, 0);
  } else {
    mpi_effect(self, (struct effect){type, id, peer, tag, bytes});
  }
}

STEP void sent(struct thread *self, word comm, word dest, word tag, int64_t bytes) {
  message_effect(self, R_SEND, comm, (int)dest, (int)tag, bytes);
}

STEP void received(struct thread *self, word comm, word status) {
  message_effect(self, R_RECEIVE, comm, status_source(status), status_tag(status),
                 status_bytes(status));
}

#endif
