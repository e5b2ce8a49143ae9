#include "recorder/mpi/comms.h"

#include <stdlib.h>

#include "recorder/definitions.h"
#include "recorder/mpi/handles.h"

enum { DIST_GRAPH = 3 };

struct comm world_comm;

static struct comm unknown_comm = {.id = NONE, .size = 1, .knows_neighbors = true};
static struct handles comms;
static _Atomic int32_t comm_count;

struct group {
  int size;
  int *world_ranks; /* negative for a process of another world */
};

static struct group read_group(int (*get)(word, word *), word comm) {
  word group = 0, world = 0;
  struct group result = {0};
  if (get(comm, &group)) return result;
  mpi.group_size(group, &result.size);
  int *ranks = result.world_ranks = malloc(2 * ((size_t)result.size + 1) * sizeof *ranks);
  for (int i = 0; ranks && i < result.size; i++) ranks[i] = ranks[result.size + i] = i;
  /* The world needs no translating, for which Open MPI would compare each rank with every other. */
  if (ranks && comm != mpi.world && !mpi.comm_group(mpi.world, &world)) {
    mpi.group_translate_ranks(group, result.size, ranks + result.size, world, ranks);
    mpi.group_free(&world);
  }
  mpi.group_free(&group);
  return result;
}

static void write_group(struct writer *writer, struct group group) {
  const int *ranks = group.world_ranks;
  for (int first = 0, end; ranks && first < group.size; first = end) {
    bool foreign = ranks[first] < 0;
    int stride = foreign || first + 1 == group.size ? 0 : ranks[first + 1] - ranks[first];
    for (end = first + 1; end < group.size; end++) {
      if (ranks[end] - ranks[end - 1] != stride || (ranks[end] < 0) != foreign) break;
    }
    uint8_t *at = put(put(writer_begin(writer), R_MEMBERS), (uint32_t)(end - first));
    writer_publish(writer, put_signed(put(at, foreign ? 0 : (uint32_t)ranks[first] + 1), stride));
  }
}

static void write_comm(int32_t id, int32_t parent, struct group local, struct group remote) {
  struct writer *writer = process_mode() == MODE_OFF ? NULL : definitions_lock();
  if (!writer) return;
  write_group(writer, local);
  write_group(writer, remote);
  uint8_t *at = put(put(put(writer_begin(writer), R_COMM), (uint32_t)id), (uint32_t)parent + 1);
  writer_publish(writer, put(at, (uint32_t)local.size));
  definitions_unlock();
}

static struct comm define(word comm, int32_t parent) {
  int inter = 0, rank = 0;
  mpi.comm_test_inter(comm, &inter);
  mpi.comm_rank(comm, &rank);
  struct group local = read_group(mpi.comm_group, comm);
  struct group remote = inter ? read_group(mpi.comm_remote_group, comm) : (struct group){0};
  struct comm defined = {.id = local.world_ranks ? comm_count++ : NONE,
                         .rank = rank,
                         .size = local.size ? local.size : 1,
                         .peers = inter ? remote.size : local.size,
                         .inter = inter};
  if (defined.id != NONE) write_comm(defined.id, parent, local, remote);
  free(local.world_ranks);
  free(remote.world_ranks);
  return defined;
}

static void discard(struct comm *comm) {
  if (comm) free(comm->targets);
  free(comm);
}

static struct comm *keep(word comm, struct comm defined) {
  struct comm *kept = malloc(sizeof *kept);
  if (!kept) return &unknown_comm;
  *kept = defined;
  mpi_lock();
  discard(handles_remove(&comms, handle(comm)));
  bool stored = handles_put(&comms, handle(comm), kept);
  mpi_unlock();
  if (!stored) free(kept);
  return stored ? kept : &unknown_comm;
}

void comms_start(void) { world_comm = define(mpi.world, NONE); }

static struct comm *look_up(word comm) {
  mpi_lock();
  struct comm *found = handles_get(&comms, handle(comm));
  mpi_unlock();
  return found;
}

struct comm *comm_find(word comm) {
  static pthread_mutex_t defining = PTHREAD_MUTEX_INITIALIZER;
  struct comm *found = look_up(comm);
  if (found) return found;
  /* Two threads may make the first use of MPI_COMM_SELF at once. */
  pthread_mutex_lock(&defining);
  found = look_up(comm);
  if (!found) found = keep(comm, define(comm, NONE));
  pthread_mutex_unlock(&defining);
  return found;
}

/* Asks the library nothing, since the result of MPI_Comm_idup cannot be used yet. */
void comm_duplicated(struct thread *self, word parent, word new) {
  const struct comm *original = comm_of(parent);
  about(self, original->id, NONE, NONE);
  if (original->id == NONE) return;
  struct comm copy = {.id = comm_count++,
                      .rank = original->rank,
                      .size = original->size,
                      .peers = original->peers,
                      .inter = original->inter};
  write_comm(copy.id, original->id, (struct group){0}, (struct group){0});
  keep(handle_at(new, 0), copy);
}

static void add(word new, int32_t parent) {
  word comm = handle_at(new, 0);
  if (comm != mpi.comm_null) keep(comm, define(comm, parent));
}

void comm_created(struct thread *self, word parent, word new) {
  about_comm(self, parent);
  add(new, comm_of(parent)->id);
}

void comm_joined(struct thread *self, word local, word new) {
  about_comm(self, local);
  add(new, NONE);
}

int32_t comm_forget(word comm) {
  mpi_lock();
  struct comm *known = comm ? handles_remove(&comms, handle_at(comm, 0)) : NULL;
  mpi_unlock();
  int32_t id = known ? known->id : NONE;
  discard(known);
  return id;
}

static void read_neighbors(word handle, struct comm *comm) {
  int kind = 0, in = 0, out = 0, weighted = 0;
  mpi.topo_test(handle, &kind);
  if (kind == mpi.cartesian) {
    mpi.cartdim_get(handle, &in);
    out = in *= 2;
  } else if (kind == DIST_GRAPH) {
    mpi.dist_graph_neighbors_count(handle, &in, &out, &weighted);
  } else if (kind > 0) {
    mpi.graph_neighbors_count(handle, comm->rank, &in);
    out = in;
  }
  int *targets = malloc(2 * ((size_t)in + (size_t)out + 1) * sizeof *targets);
  if (!targets) return;
  if (kind == mpi.cartesian) {
    for (int i = 0; i < out; i += 2) mpi.cart_shift(handle, i / 2, 1, targets + i, targets + i + 1);
  } else if (kind == DIST_GRAPH) {
    int *sources = targets + 2 * out;
    mpi.dist_graph_neighbors(handle, in, sources, sources + in, out, targets, targets + out);
  } else if (kind > 0) {
    mpi.graph_neighbors(handle, comm->rank, out, targets);
  }
  comm->targets = targets;
  comm->source_count = in;
  comm->target_count = out;
  comm->knows_neighbors = true;
}

const struct comm *comm_with_neighbors(word comm) {
  struct comm *found = comm_of(comm);
  if (!found->knows_neighbors) read_neighbors(comm, found);
  return found;
}
