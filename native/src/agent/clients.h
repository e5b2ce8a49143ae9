/* The processes that the agent looks after, and their streams. */
#ifndef WEFT_CLIENTS_H
#define WEFT_CLIENTS_H

#include <stdbool.h>
#include <sys/types.h>

/* A process has started, or has replaced its program, which ends the streams that it had. */
void clients_join(pid_t pid);

void clients_add_stream(pid_t pid, int memory_fd);

/* Takes what may be the last reading of a process. */
void clients_ending(pid_t pid);

/* Saves and forgets those that have ended. Telling zombies from the living costs more. */
void clients_reap(bool find_zombies, bool watched_ended);

/* Becomes readable when the oldest ends; until then the agent is needed. -1 before Linux 5.3. */
int clients_watch(void);

/* Appends what is new to HOST.trace, and rewrites HOST.status with a snapshot of each stream. */
void clients_save(void);

/* Saves and forgets all, alive or not, and removes HOST.status. */
void clients_release(void);

bool clients_remain(void);

#endif
