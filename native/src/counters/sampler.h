/* Reads a host's counters at a fixed period, on a thread of its own, into one file. */
#ifndef WEFT_SAMPLER_H
#define WEFT_SAMPLER_H

#include <stdint.h>

struct sampler_options {
  const char *output;   /* HOST.counters; appended to, since a host may be sampled again */
  const char *host;     /* the name that the readings are filed under */
  const char *root;     /* the folder that holds sys, proc and run */
  const char *counters; /* the name of a set, or a file of counter names */
  int64_t period_ns;
};

struct sampler;

/* Takes the first sample before it returns. NULL if there is nothing to do or nowhere to write. */
struct sampler *sampler_start(const struct sampler_options *options);

/* Samples now and writes all that is held. Gives up waiting after a second. */
void sampler_poke(struct sampler *sampler);

/* Takes a last sample and ends the thread. Gives up waiting after a second. */
void sampler_stop(struct sampler *sampler);

#endif
