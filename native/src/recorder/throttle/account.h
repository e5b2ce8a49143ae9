/*
 * The memory that a job's processes on one host share. It is a System V segment that is removed as
 * soon as it is made: Linux lets others attach it still, and frees it when the last one ends,
 * however that happens.
 */
#ifndef WEFT_ACCOUNT_H
#define WEFT_ACCOUNT_H

#include <stdatomic.h>
#include <stdint.h>

#pragma GCC visibility push(hidden)

struct account {
  _Atomic uint64_t key;
  /* Each is changed in one step, so nothing is ever locked. */
  _Atomic int64_t paid_until_ns; /* when all bytes so far will have been paid for */
  _Atomic int64_t lost_ns;       /* time to make up for */
};

/* This user's account with that key, made if there is none. NULL if the kernel allows none. */
struct account *account_open(uint64_t key);

#pragma GCC visibility pop
#endif
