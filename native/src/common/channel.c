#include "common/channel.h"

#include <errno.h>
#include <inttypes.h>
#include <spawn.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>
#include <sys/time.h>
#include <sys/un.h>
#include <sys/wait.h>

#include "common/hash.h"
#include "common/kernel.h"
#include "common/settings.h"

/* One that another process has just started, or that is leaving, holds the name and refuses. */
enum { MAX_AGENT_STARTS = 8 };

/* Worked out on the first call, at start-up: later ones may have too little stack for snprintf. */
static socklen_t channel_address(struct sockaddr_un *address) {
  static struct sockaddr_un known = {.sun_family = AF_UNIX};
  static int length;
  if (!length) {
    length = snprintf(known.sun_path + 1, sizeof known.sun_path - 1, "weft-1-%u-%" PRIx64, getuid(),
                      hash_text(HASH_SEED, settings.trace_path));
  }
  *address = known;
  return (socklen_t)(offsetof(struct sockaddr_un, sun_path) + 1 + (size_t)length);
}

int channel_listen(void) {
  struct sockaddr_un address;
  socklen_t length = channel_address(&address);
  int channel = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_NONBLOCK, 0);
  /* The longest queue that the kernel allows, since all ranks of a host start at once. */
  bool taken = bind(channel, (struct sockaddr *)&address, length) || listen(channel, INT_MAX);
  return taken ? -1 : channel;
}

pid_t channel_peer(int connection) {
  struct ucred peer;
  socklen_t length = sizeof peer;
  if (getsockopt(connection, SOL_SOCKET, SO_PEERCRED, &peer, &length)) return -1;
  if (peer.uid == geteuid()) return peer.pid;
  errno = EPERM;
  return -1;
}

bool channel_send(enum message_type type, const char *text, int fd) {
  struct message message = {.type = (int)type};
  struct sockaddr_un address;
  socklen_t length = channel_address(&address);
  struct iovec body = {&message, sizeof message};
  union {
    struct cmsghdr header;
    char room[CMSG_SPACE(sizeof fd)];
  } control = {.room = {0}};
  struct msghdr envelope = {.msg_iov = &body, .msg_iovlen = 1};
  memcpy(message.text, text, strnlen(text, sizeof message.text - 1));
  if (fd >= 0) {
    control.header.cmsg_len = CMSG_LEN(sizeof fd);
    control.header.cmsg_level = SOL_SOCKET;
    control.header.cmsg_type = SCM_RIGHTS;
    memcpy(CMSG_DATA(&control.header), &fd, sizeof fd);
    envelope.msg_control = &control;
    envelope.msg_controllen = sizeof control;
  }

  int channel = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0);
  if (channel < 0) return false;
  struct timeval patience = {.tv_sec = CHANNEL_PATIENCE_S};
  setsockopt(channel, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
  bool sent = !syscall(SYS_connect, channel, &address, length) && channel_peer(channel) >= 0 &&
              syscall(SYS_sendmsg, channel, &envelope, MSG_NOSIGNAL) > 0;
  int error = errno;
  kernel_close(channel);
  errno = error;
  return sent;
}

/* The agent forks, and the child of this process ends as soon as the first sample is taken. */
static bool start_agent(const char *folder) {
  char program[PATH_MAX + 16];
  snprintf(program, sizeof program, "%s/weft-agent", folder);
  char *arguments[] = {program, "serve", settings.output, NULL};
  pid_t child;
  if (posix_spawn(&child, program, NULL, NULL, arguments, environ)) return false;
  while (waitpid(child, NULL, 0) < 0 && errno == EINTR) continue;
  return true;
}

bool channel_join(const char *folder) {
  for (int starts = 0; !channel_send(MESSAGE_JOIN, "", -1); starts++) {
    bool absent = errno == ECONNREFUSED || errno == EPIPE;
    if (!absent || starts == MAX_AGENT_STARTS || !start_agent(folder)) return false;
  }
  return true;
}
