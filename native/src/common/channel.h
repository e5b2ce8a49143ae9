/*
 * Messages from recorded processes to their host's agent, over a socket in the abstract namespace.
 * Whoever binds its name first is the agent, so there is one for each host and recording. Each
 * message has a connection of its own: nothing waits for an answer, and no descriptor stays open.
 */
#ifndef WEFT_CHANNEL_H
#define WEFT_CHANNEL_H

#include <stdbool.h>
#include <sys/socket.h>

#pragma GCC visibility push(hidden)

enum message_type {
  MESSAGE_JOIN = 1, /* stay while the sender lives */
  MESSAGE_STREAM,   /* the descriptor is a stream's memory */
  MESSAGE_WARNING,  /* print the text to the descriptor, unless it has been printed */
  MESSAGE_SAMPLE,   /* a rank is ending, and the agent may be killed with it */
  MESSAGE_STOP,     /* save all and leave, which closes the descriptor */
};

struct message {
  int type;
  char text[508];
};

/* How long either end waits for the other. */
enum { CHANNEL_PATIENCE_S = 1 };

/* Makes this process the agent. Gives a socket to accept on, which never blocks, or -1. */
int channel_listen(void);

/*
 * The pid at the other end; 0 if that is in a namespace out of sight, and -1 for another user's.
 * An abstract name has no permissions, so both ends must ask.
 */
pid_t channel_peer(int connection);

/* Sends `fd` along unless it is negative. False if no agent took the message in time. */
bool channel_send(enum message_type type, const char *text, int fd);

/* Joins the agent, and first starts weft-agent from `folder` if there is none. */
bool channel_join(const char *folder);

#pragma GCC visibility pop
#endif
