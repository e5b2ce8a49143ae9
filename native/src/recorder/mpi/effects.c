#include "recorder/mpi/effects.h"

void about(struct thread *self, int32_t comm, int32_t root, int64_t bytes) {
  mpi_effect(self, (struct effect){R_ABOUT, comm, root, 0, bytes});
}
