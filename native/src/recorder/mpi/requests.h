/* Operations that outlive their call: non-blocking and persistent ones, and matched probes. */
#ifndef WEFT_MPI_REQUESTS_H
#define WEFT_MPI_REQUESTS_H

#include "recorder/mpi/comms.h"

#pragma GCC visibility push(hidden)

/* `request`, `requests` and `message` point to handles. A struct request may always be NULL. */

/* The effects between these two belong to the request. */
struct request *post_begin(struct thread *self);
void post_end(struct request *posted, word request);

void post_receive(struct thread *self, word comm, word source, word request);

/* Begins an MPI_Isendrecv, whose status MPICH leaves empty; `bytes` is what it has room for. */
struct request *post_exchange(struct thread *self, word comm, word source, word tag, int64_t bytes);

/* The effects between these two happen at each MPI_Start. */
void prepare_begin(struct thread *self);
void prepare_end(struct thread *self, word request);

void prepare_receive(struct thread *self, word comm, word source, word request);
void started(struct thread *self, int count, word requests);

/* A probe has taken a message out of the queue, so that is its place in the order of receives. */
void matched(struct thread *self, word comm, word message, word status);
struct request *take_match(word message);

/* `request` is 0 if the message has arrived. */
void receive_match(struct thread *self, struct request *match, word request);

/* These take the handle as it was before the call. False if no active request had it. */
bool request_completed(struct thread *self, word request, word status);
void request_freed(struct thread *self, word request);

/* The program has learnt of a completion, and may now free the request without waiting for it. */
void request_seen_done(word request, word status);

#pragma GCC visibility pop
#endif
