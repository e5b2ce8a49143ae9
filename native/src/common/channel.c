#include "common/channel.h"

#include <errno.h>
#include <inttypes.h>
#include <spawn.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>
#include <sys/time.h>
#include <sys/wait.h>

#include "common/hash.h"
#include "common/kernel.h"
#include "common/settings.h"

/* Worked out on the first call, at start-up: later ones may have too little stack for snprintf. */
socklen_t channel_address(struct sockaddr_un *address) {
  static struct sockaddr_un known = {.sun_family = AF_UNIX};
  static int length;
  if (!length) {
    length = snprintf(known.sun_path + 1, sizeof known.sun_path - 1, "weft-1-%u-%" PRIx64, getuid(),
                      hash_text(HASH_SEED, settings.trace_path));
  }
  *address = known;
  return (socklen_t)(offsetof(struct sockaddr_un, sun_path) + 1 + (size_t)length);
}

bool channel_send(enum message_type type, const char *text, int fd) {
  struct message message = {.type = (int)type};
  struct sockaddr_un address;
  struct iovec body = {&message, sizeof message};
  union {
    struct cmsghdr header;
    char room[CMSG_SPACE(sizeof fd)];
  } control = {.room = {0}};
  struct msghdr envelope = {.msg_name = &address,
                            .msg_namelen = channel_address(&address),
                            .msg_iov = &body,
                            .msg_iovlen = 1};
  memcpy(message.text, text, strnlen(text, sizeof message.text - 1));
  if (fd >= 0) {
    control.header.cmsg_len = CMSG_LEN(sizeof fd);
    control.header.cmsg_level = SOL_SOCKET;
    control.header.cmsg_type = SCM_RIGHTS;
    memcpy(CMSG_DATA(&control.header), &fd, sizeof fd);
    envelope.msg_control = &control;
    envelope.msg_controllen = sizeof control;
  }

  int channel = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
  if (channel < 0) return false;
  struct timeval patience = {.tv_sec = 1};
  setsockopt(channel, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
  bool sent = syscall(SYS_sendmsg, channel, &envelope, MSG_NOSIGNAL) > 0;
  int error = errno;
  kernel_close(channel);
  errno = error;
  return sent;
}

bool channel_join(const char *folder) {
  if (channel_send(MESSAGE_JOIN, "", -1)) return true;
  if (errno != ECONNREFUSED && errno != EPIPE) return false;

  /* The agent forks, and this child ends as soon as the first sample is taken. */
  char program[PATH_MAX + 16];
  snprintf(program, sizeof program, "%s/weft-agent", folder);
  char *arguments[] = {program, "serve", settings.output, NULL};
  pid_t child;
  if (posix_spawn(&child, program, NULL, NULL, arguments, environ)) return false;
  while (waitpid(child, NULL, 0) < 0 && errno == EINTR) continue;
  return channel_send(MESSAGE_JOIN, "", -1);
}
