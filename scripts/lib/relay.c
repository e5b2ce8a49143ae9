/*
 * The two ends of the testbed's storage, for one file.
 *
 *   relay carry ADDRESS PORT FILE    sends what it reads from FILE, a named pipe
 *   relay store ADDRESS PORT FILE    writes what it receives to FILE
 */
#include <arpa/inet.h>
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { CONNECT_TRIES = 500, CONNECT_PAUSE_US = 10000 };

static int checked(int result, const char *what) {
  if (result < 0) err(1, "%s", what);
  return result;
}

static void copy(int from, int to) {
  static char buffer[1 << 16];
  for (int size; (size = checked((int)read(from, buffer, sizeof buffer), "read"));) {
    for (int done = 0; done < size;) {
      done += checked((int)write(to, buffer + done, (size_t)(size - done)), "write");
    }
  }
}

int main(int count, char **arguments) {
  if (count != 5) errx(2, "usage: relay carry|store ADDRESS PORT FILE");
  struct sockaddr_in address = {.sin_family = AF_INET,
                                .sin_addr.s_addr = inet_addr(arguments[2]),
                                .sin_port = htons((uint16_t)atoi(arguments[3]))};
  const char *file = arguments[4];
  int link = checked(socket(AF_INET, SOCK_STREAM, 0), "socket");
  if (!strcmp(arguments[1], "store")) {
    checked(bind(link, (struct sockaddr *)&address, sizeof address), "bind");
    checked(listen(link, 1), "listen");
    int stored = checked(open(file, O_WRONLY | O_CREAT | O_TRUNC, 0666), file);
    copy(checked(accept(link, NULL, NULL), "accept"), stored);
  } else {
    /* The other end may not be listening yet. */
    for (int tries = 1; connect(link, (struct sockaddr *)&address, sizeof address); tries++) {
      if (errno != ECONNREFUSED || tries == CONNECT_TRIES) err(1, "connect");
      usleep(CONNECT_PAUSE_US);
    }
    copy(checked(open(file, O_RDONLY), file), link);
  }
  return 0;
}
