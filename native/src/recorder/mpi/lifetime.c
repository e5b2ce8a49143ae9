#include "recorder/mpi/lifetime.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/settings.h"
#include "recorder/definitions.h"
#include "recorder/mpi/collectives.h"
#include "recorder/mpi/comms.h"

#define INIT_ORDINAL 0
#define FINALIZE_ORDINAL (UINT64_C(1) << 62)

static void warn(const char *text) {
  int saved_errno = errno;
  define_warning(text);
  process_print_warning(text);
  errno = saved_errno;
}

static const char *variable(const char *name) {
  const char *value = getenv(name);
  return value ? value : "";
}

/* The same for all ranks of a world. Where it is empty, the reader goes by their order of start. */
static void job_key(char *key, size_t size) {
  /* Hydra may start one world by several job steps. */
  bool hydra = getenv("MPI_LOCALNRANKS");
  if (getenv("PMIX_NAMESPACE") || getenv("PALS_APID") || hydra) {
    snprintf(key, size, "%s%s", variable("PMIX_NAMESPACE"), variable("PALS_APID"));
  } else {
    snprintf(key, size, "%s.%s", variable("SLURM_JOB_ID"), variable("SLURM_STEP_ID"));
  }
}

static void take_rank(struct thread *self) {
  const struct comm *world = comm_of(mpi.world);
  const char *ranks = setting(ENV_RANKS);
  bool left_out = *ranks && !rank_list_holds(ranks, world->rank);
  char key[256];
  job_key(key, sizeof key);
  define_rank(world->rank, world->size, left_out, key);
  process.is_rank = true;
  process.budget_bytes = settings.max_bytes / world->size;
  if (left_out) process_stop_tracing();
  writer_pass_limit(&self->writer);
  write_sync(self, world->id, INIT_ORDINAL, AWAITED | WAITS);
}

void mpi_started(struct thread *self) {
  /* An inner call, by which another tool passes MPI_Init on, leaves this to the outer. */
  if (!self && process_mode() != MODE_OFF && current_thread && current_thread->writer.stream) {
    return;
  }
  int saved_errno = errno;
  if (!mpi.ready && mpi_identify()) {
    comms_start();
    mpi.ready = true;
  }
  if (self && mpi.ready) {
    take_rank(self);
  } else if (self) {
    warn("this MPI is neither Open MPI nor of the MPICH ABI, so its calls are not recorded");
  }
  errno = saved_errno;
}

void mpi_refuse_session(void) {
  if (!mpi.ready) warn("MPI calls made in a session without MPI_Init are not recorded");
}

/* Launchers end the other ranks, and the agent, as soon as one has failed or all have left. */
void mpi_finalizing(void) { process_save(); }

void mpi_finalized(struct thread *self) {
  if (!self) return;
  /* MPICH's does not wait for all ranks on every device. */
  if (mpi.open_mpi) write_sync(self, world_comm.id, FINALIZE_ORDINAL, AWAITED | WAITS);
  mpi.ready = false;
}
