#include "recorder/mpi/collectives.h"

enum {
  /* A trace notes the first few collectives of a communicator, and then every so many. */
  DENSE_SYNCS = 64,
  SYNC_STRIDE = 8,
  /* Totals note far fewer. A multiple of the other, so that all ranks note these. */
  TOTALS_SYNC_STRIDE = 1 << 16,
};

/* On an intercommunicator, the other ranks of the root's side take no part. */
enum role { ROOT, MEMBER, BYSTANDER };

static enum role role_of(const struct comm *comm, int root) {
  if (!comm->inter) return root == comm->rank ? ROOT : MEMBER;
  return root == mpi.root ? ROOT : root == mpi.proc_null ? BYSTANDER : MEMBER;
}

static int32_t position_of(int root) { return root < 0 ? NONE : root; }

static int64_t amount(amounts data, int peer) {
  int64_t count = !data->each  ? data->count
                  : data->wide ? ((const int64_t *)data->count)[peer]
                               : int_at(data->count, peer);
  return count > 0 ? bytes_of(count, data->typed ? handle_at(data->type, peer) : data->type) : 0;
}

static int64_t sum_of(amounts data, int count) {
  if (!data->each) return amount(data, 0) * count;
  int64_t sum = 0;
  for (int i = 0; i < count; i++) sum += amount(data, i);
  return sum;
}

static void fan_out(struct thread *self, const struct comm *comm, enum fanout to, int32_t root,
                    int64_t bytes) {
  mpi_effect(self, (struct effect){R_FANOUT, comm->id, root, (int32_t)to, bytes});
}

static void to_peer(struct thread *self, const struct comm *comm, int peer, int64_t bytes) {
  if (bytes && (comm->inter || peer != comm->rank)) {
    mpi_effect(self, (struct effect){R_TO_PEER, comm->id, peer, KIND_COLLECTIVE, bytes});
  }
}

/* Gives the bytes for all peers together. */
static int64_t to_all(struct thread *self, const struct comm *comm, int32_t root, amounts sent) {
  if (!sent->each) {
    int64_t bytes = amount(sent, 0);
    fan_out(self, comm, TO_OTHERS, root, bytes);
    return bytes * comm->peers;
  }
  int64_t sum = 0;
  for (int peer = 0; peer < comm->peers; peer++) {
    int64_t bytes = amount(sent, peer);
    to_peer(self, comm, peer, bytes);
    sum += bytes;
  }
  return sum;
}

/* With nothing to move, a library may return at once. */
static int conclude(struct thread *self, const struct comm *comm, int32_t root, int64_t bytes,
                    int role) {
  about(self, comm->id, root, bytes);
  return bytes > 0 ? role : 0;
}

int barrier(struct thread *self, word comm) {
  about_comm(self, comm);
  return AWAITED | WAITS;
}

int broadcast(struct thread *self, word handle, word root, amounts data) {
  const struct comm *comm = comm_of(handle);
  enum role role = role_of(comm, (int)root);
  int32_t position = position_of((int)root);
  int64_t bytes = role == BYSTANDER ? 0 : amount(data, 0);
  if (role == ROOT) fan_out(self, comm, TO_OTHERS, position, bytes);
  return conclude(self, comm, position, bytes, role == ROOT ? AWAITED : WAITS);
}

int scatter(struct thread *self, word handle, word root, amounts sent, amounts received) {
  const struct comm *comm = comm_of(handle);
  enum role role = role_of(comm, (int)root);
  int32_t position = position_of((int)root);
  int64_t bytes = role == ROOT     ? to_all(self, comm, position, sent)
                  : role == MEMBER ? amount(received, 0)
                                   : 0;
  return conclude(self, comm, position, bytes, role == ROOT ? AWAITED : WAITS);
}

static int64_t contribution(const struct comm *comm, word buffer, amounts sent, amounts received) {
  return buffer == mpi.in_place ? amount(received, comm->rank) : amount(sent, 0);
}

int gather(struct thread *self, word handle, word root, word buffer, amounts sent,
           amounts received) {
  const struct comm *comm = comm_of(handle);
  enum role role = role_of(comm, (int)root);
  int64_t bytes = 0;
  if (role == ROOT) {
    bytes =
        comm->inter ? sum_of(received, comm->peers) : contribution(comm, buffer, sent, received);
  } else if (role == MEMBER) {
    bytes = amount(sent, 0);
    if (received->each) {
      to_peer(self, comm, (int)root, bytes);
    } else {
      fan_out(self, comm, TO_ROOT, (int)root, bytes);
    }
  }
  return conclude(self, comm, position_of((int)root), bytes, role == ROOT ? WAITS : AWAITED);
}

int allgather(struct thread *self, word handle, word buffer, amounts sent, amounts received) {
  const struct comm *comm = comm_of(handle);
  int64_t bytes = contribution(comm, buffer, sent, received);
  if (bytes || !received->each) fan_out(self, comm, TO_OTHERS, NONE, bytes);
  return conclude(self, comm, NONE, bytes, AWAITED | WAITS);
}

int alltoall(struct thread *self, word handle, word buffer, amounts sent, amounts received) {
  const struct comm *comm = comm_of(handle);
  int64_t bytes = to_all(self, comm, NONE, buffer == mpi.in_place ? received : sent);
  return conclude(self, comm, NONE, bytes, AWAITED | WAITS);
}

int reduce_scatter(struct thread *self, word handle, amounts received) {
  const struct comm *comm = comm_of(handle);
  if (!comm->inter) {
    return conclude(self, comm, NONE, to_all(self, comm, NONE, received), AWAITED | WAITS);
  }
  /* Only the other side knows how it splits the result, so the shares count as even. */
  int64_t bytes = sum_of(received, comm->size);
  fan_out(self, comm, TO_OTHERS, NONE, comm->peers ? bytes / comm->peers : 0);
  return conclude(self, comm, NONE, bytes, 0);
}

void scan(struct thread *self, word handle, amounts data) {
  const struct comm *comm = comm_of(handle);
  int64_t bytes = amount(data, 0);
  fan_out(self, comm, TO_HIGHER, NONE, bytes);
  about(self, comm->id, NONE, bytes);
}

void to_neighbors(struct thread *self, word handle, amounts sent, bool same_for_all) {
  const struct comm *comm = comm_with_neighbors(handle);
  int64_t sum = 0;
  for (int i = 0; i < comm->target_count; i++) {
    if (comm->targets[i] < 0) continue;
    int64_t bytes = amount(sent, i);
    to_peer(self, comm, comm->targets[i], bytes);
    sum = same_for_all ? bytes : sum + bytes;
  }
  about(self, comm->id, NONE, sum);
}

void write_sync(struct thread *self, int32_t comm, uint64_t ordinal, int role) {
  uint64_t start = self->frame->start;
  uint8_t *at = put(put(put(writer_begin(&self->writer), R_SYNC), (uint32_t)comm), ordinal);
  at = put(put(at, (uint32_t)role), start);
  writer_publish(&self->writer, put(at, self->returned > start ? self->returned - start : 0));
}

void meet(struct thread *self, word handle, bool blocking, int role) {
  struct comm *comm = comm_of(handle);
  if (!blocking || comm->inter || comm->size == 1) return;
  uint64_t ordinal = ++comm->meetings;
  bool noted = call_is_traced(self) ? ordinal <= DENSE_SYNCS || ordinal % SYNC_STRIDE == 0
                                    : comm == &world_comm && (!(ordinal & (ordinal - 1)) ||
                                                              ordinal % TOTALS_SYNC_STRIDE == 0);
  if (noted && role) write_sync(self, comm->id, ordinal, role);
}
