/*
 * What the agent learns about the recorded processes from /proc: their scheduler statistics, and
 * libraries whose traffic the recorder cannot see. It goes into HOST.counters, beside the sampler's
 * frames; a library as a reading of the device "library". Only the agent's main thread uses this.
 */
#ifndef WEFT_PROCESS_LOG_H
#define WEFT_PROCESS_LOG_H

#include <stdbool.h>
#include <sys/types.h>

#include "counters/sampler.h"

struct observed;

void process_log_start(const struct sampler_options *options);

/* Takes a first reading, which is logged with the second. NULL if memory ran out. */
struct observed *process_log_add(pid_t pid);

/* `ending` says that there may be no later chance. */
void process_log_read(struct observed *process, bool ending);

void process_log_remove(struct observed *process);

/* Writes what was read since the last call, if anything. */
void process_log_flush(void);

#endif
