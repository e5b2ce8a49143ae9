/*
 * Datagrams from recorded processes to their host's agent, over a socket in the abstract namespace.
 * Whoever binds its name first is the agent, so there is one for each host and recording. Nothing
 * waits for an answer, and no descriptor stays open in the job.
 */
#ifndef WEFT_CHANNEL_H
#define WEFT_CHANNEL_H

#include <stdbool.h>
#include <sys/socket.h>
#include <sys/un.h>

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

socklen_t channel_address(struct sockaddr_un *address);

/* Sends `fd` along unless it is negative. False if no agent took the message within a second. */
bool channel_send(enum message_type type, const char *text, int fd);

/* Joins the agent, and first starts weft-agent from `folder` if there is none. */
bool channel_join(const char *folder);

#pragma GCC visibility pop
#endif
