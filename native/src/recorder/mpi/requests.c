#include "recorder/mpi/requests.h"

#include <stdlib.h>

#include "recorder/mpi/handles.h"

/* One run of an operation, from its posting to its completion. */
struct operation {
  uint64_t id;   /* 0 if its posting was not traced */
  uint8_t mode;  /* of the call that posted it */
  bool receives; /* then `message` has the communicator */
  bool foreseen; /* `message` is whole, and the status is not needed */
  bool credited; /* a call has been given its bytes */
  uint32_t pause;
  uint64_t posted;
  struct slot slot;
  struct effect message;
};

struct request {
  struct operation operation;
  struct request *match; /* of an MPI_Imrecv */
  const struct thread *poster;
  bool persistent, active;
  struct effect *effects;
  size_t effect_count;
  /* Open MPI gives one handle to all requests that finish at once, and a thread may be handed a
     handle that another has not crossed off yet. So a handle has a queue, whose head knows `last`.
   */
  struct request *next, *last;
};

static struct handles requests, matches;
static struct request *spare;
static uint64_t operation_count;

static struct request *new_request(void) {
  mpi_lock();
  struct request *request = spare;
  if (request) spare = request->next;
  mpi_unlock();
  if (!request) request = malloc(sizeof *request);
  if (request) *request = (struct request){.poster = current_thread};
  return request;
}

static void discard(struct request *request) {
  if (!request) return;
  if (request->effects) free(request->effects);
  mpi_lock();
  request->next = spare;
  spare = request;
  mpi_unlock();
}

static void enqueue(struct handles *map, word key, struct request *request) {
  if (!request) return;
  mpi_lock();
  struct request *head = handles_get(map, key);
  if (head) {
    head->last = head->last->next = request;
  } else {
    request->last = request;
    handles_put(map, key, request);
  }
  mpi_unlock();
}

/* Takes out the oldest that this thread posted, or else the oldest of all. */
static struct request *dequeue(struct handles *map, word key, bool even_persistent) {
  mpi_lock();
  struct request *head = handles_get(map, key), *before = NULL, *found = head;
  while (mpi.threaded && found && found->poster != current_thread) found = (before = found)->next;
  if (!found) found = head, before = NULL;
  if (found && (even_persistent || !found->persistent)) {
    if (before) {
      before->next = found->next;
      if (head->last == found) head->last = before;
    } else {
      if (head->next) head->next->last = head->last;
      if (!head->next || !handles_put(map, key, head->next)) handles_remove(map, key);
    }
  }
  mpi_unlock();
  return found;
}

static uint8_t *put_operation(struct thread *self, enum record_type type, uint64_t id) {
  uint8_t *at = call_is_traced(self) ? call_writing(self) : writer_begin(&self->writer);
  at = put_signed(put(at, type), (int64_t)(id - self->last_op));
  self->last_op = id;
  return at;
}

/* What was posted in a trace is closed there, even if tracing has stopped since. */
static void publish_ending(struct thread *self, uint8_t *at) {
  writer_publish(&self->writer, call_is_traced(self) ? at : put(at, R_DETACH));
}

static void begin(struct thread *self, struct operation *operation) {
  operation->mode = self->frame->mode;
  operation->id = 0;
  if (call_is_traced(self)) {
    mpi_lock();
    operation->id = ++operation_count;
    mpi_unlock();
    writer_publish(&self->writer, put_operation(self, R_POST, operation->id));
  } else {
    operation->pause = process.pauses;
    operation->posted = self->frame->start;
    operation->slot = self->slots[self->frame->slot];
  }
}

struct request *post_begin(struct thread *self) {
  struct request *request = new_request();
  if (request) {
    request->active = true;
    begin(self, &request->operation);
  }
  return request;
}

void post_end(struct request *posted, word request) {
  enqueue(&requests, handle_at(request, 0), posted);
}

static void expect(struct thread *self, struct request *request, word comm, word source,
                   enum record_type how) {
  int32_t id = comm_of(comm)->id;
  if ((int)source == mpi.proc_null || !request) {
    about(self, id, NONE, how == R_MATCHED ? NONE : 0);
    return;
  }
  request->operation.receives = true;
  request->operation.message = (struct effect){R_RECEIVE, id, NONE, 0, NONE};
  mpi_effect(self, (struct effect){how, id, NONE, 0, NONE});
}

static void foresee(struct request *request, int source, int tag, int64_t bytes) {
  if (!request) return;
  request->operation.foreseen = true;
  request->operation.message.peer = source;
  request->operation.message.tag = tag;
  request->operation.message.bytes = bytes;
}

void post_receive(struct thread *self, word comm, word source, word request) {
  struct request *posted = post_begin(self);
  expect(self, posted, comm, source, R_EXPECT);
  post_end(posted, request);
}

struct request *post_exchange(struct thread *self, word comm, word source, word tag,
                              int64_t bytes) {
  struct request *posted = post_begin(self);
  expect(self, posted, comm, source, R_EXPECT);
  if (!mpi.open_mpi) foresee(posted, (int)source, (int)tag, bytes);
  return posted;
}

void request_capture(struct request *request, struct effect effect) {
  size_t count = request->effect_count;
  if (!(count & (count - 1))) {
    struct effect *larger = realloc(request->effects, (count ? 2 * count : 1) * sizeof effect);
    if (!larger) return;
    request->effects = larger;
  }
  request->effects[request->effect_count++] = effect;
}

void prepare_begin(struct thread *self) { self->capturing = new_request(); }

void prepare_end(struct thread *self, word request) {
  struct request *prepared = self->capturing;
  self->capturing = NULL;
  if (!prepared) return;
  prepared->persistent = true;
  if (prepared->effect_count) about(self, prepared->effects[0].comm, NONE, NONE);
  post_end(prepared, request);
}

void prepare_receive(struct thread *self, word comm, word source, word request) {
  prepare_begin(self);
  expect(self, self->capturing, comm, source, R_EXPECT);
  prepare_end(self, request);
}

void started(struct thread *self, int count, word handles) {
  for (int i = 0; i < count; i++) {
    mpi_lock();
    struct request *request = handles_get(&requests, handle_at(handles, i));
    if (request) request = request->last;
    mpi_unlock();
    if (!request || !request->persistent) continue;
    request->active = true;
    request->operation.foreseen = false;
    begin(self, &request->operation);
    for (size_t k = 0; k < request->effect_count; k++) call_effect(self, request->effects[k]);
  }
}

/* A receive that was posted in a pause takes its turn there, whenever it completes. */
static void skip_receive(struct thread *self, const struct operation *operation,
                         struct effect message) {
  if (self->frame->mode == MODE_PAUSED && operation->pause == process.pauses) {
    call_count_effect(self, message);
    return;
  }
  uint8_t *at = put(put(writer_begin(&self->writer), R_BIN), BIN_SKIPPED);
  at = put(put(put(at, operation->posted), operation->posted), R_PAIR);
  writer_publish(&self->writer, put(put_effect(at, message), 1));
}

static void end_receive(struct thread *self, const struct operation *operation, word status) {
  struct effect message = operation->message;
  if (!operation->foreseen) {
    message.peer = status_source(status);
    message.tag = status_tag(status);
    message.bytes = status_bytes(status);
  }
  if (operation->id) {
    uint8_t *at = put(put_operation(self, R_RECEIVED, operation->id), (uint32_t)message.peer);
    publish_ending(self, put(put(at, (uint32_t)message.tag), (uint64_t)message.bytes));
  } else if (operation->mode == MODE_PAUSED) {
    skip_receive(self, operation, message);
  } else if (operation->mode == MODE_TOTALS && !operation->credited) {
    uint32_t slot = thread_slot(self, operation->slot);
    bin_cover_call(self, BIN_TOTALS);
    bin_add_bytes(self, slot, message.bytes);
  }
}

static void end(struct thread *self, const struct operation *operation, enum record_type how,
                word status) {
  if (how == R_DONE && operation->receives) {
    end_receive(self, operation, status);
  } else if (operation->id) {
    publish_ending(self, put_operation(self, how, operation->id));
  }
}

void matched(struct thread *self, word comm, word message, word status) {
  struct request *match = post_begin(self);
  expect(self, match, comm, status_source(status), R_MATCHED);
  foresee(match, status_source(status), status_tag(status), status_bytes(status));
  if (match) match->operation.credited = true;
  enqueue(&matches, handle_at(message, 0), match);
}

struct request *take_match(word message) {
  return message ? dequeue(&matches, handle_at(message, 0), true) : NULL;
}

void receive_match(struct thread *self, struct request *match, word request) {
  if (match && match->operation.receives) {
    about(self, match->operation.message.comm, NONE, match->operation.message.bytes);
  }
  struct request *posted = request ? post_begin(self) : NULL;
  if (posted) {
    posted->match = match;
    post_end(posted, request);
  } else if (match) {
    end(self, &match->operation, R_DONE, 0);
    discard(match);
  }
}

static bool finish(struct thread *self, word handle, enum record_type how, word status) {
  bool freed = how == R_FREED;
  struct request *request = dequeue(&requests, handle, freed);
  if (!request) return false;
  bool was_active = request->active;
  if (freed && request->operation.foreseen) how = R_DONE;
  request->active = false;
  if (was_active) end(self, &request->operation, how, status);
  if (request->match) {
    end(self, &request->match->operation, R_DONE, 0);
    discard(request->match);
  }
  if (!request->persistent || freed) discard(request);
  return was_active;
}

bool request_completed(struct thread *self, word request, word status) {
  bool cancelled = mpi.cancels && status_cancelled(status);
  return finish(self, request, cancelled ? R_CANCELLED : R_DONE, status);
}

void request_freed(struct thread *self, word request) { finish(self, request, R_FREED, 0); }

void request_seen_done(word handle, word status) {
  mpi_lock();
  struct request *request = handles_get(&requests, handle);
  if (request) request = request->last;
  if (request && request->active && !request->operation.foreseen &&
      !(mpi.cancels && status_cancelled(status))) {
    foresee(request, status_source(status), status_tag(status), status_bytes(status));
  }
  mpi_unlock();
}
