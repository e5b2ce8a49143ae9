/* Prints what large reads and writes give where they fail, fall short or meet. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/uio.h>
#include <unistd.h>

enum { LARGE = 1 << 17, WRITERS = 3 };

static char data[2 * LARGE] __attribute__((aligned(4096)));

#define SHOW(fd, call)                                                                   \
  do {                                                                                   \
    errno = EDOM;                                                                        \
    long result = (call);                                                                \
    int error = errno;                                                                   \
    printf("%s: %ld, errno %d, at %ld\n", #call, result, error, lseek(fd, 0, SEEK_CUR)); \
  } while (0)

static void ignore(int signal) { (void)signal; }

static void *write_record(void *fd) {
  static _Atomic int letter = 'a';
  char record[LARGE];
  memset(record, letter++, sizeof record);
  return (void *)write(*(int *)fd, record, sizeof record);
}

static void share(int flags) {
  int fd = open("shared", O_RDWR | O_CREAT | O_TRUNC | flags, 0600), whole = 0;
  pthread_t threads[WRITERS];
  for (int i = 0; i < WRITERS; i++) pthread_create(&threads[i], NULL, write_record, &fd);
  for (int i = 0; i < WRITERS; i++) pthread_join(threads[i], NULL);
  for (int i = 0; i < WRITERS; i++) {
    whole += pread(fd, data, LARGE, i * LARGE) == LARGE && !memcmp(data, data + 1, LARGE - 1);
  }
  printf("whole records: %d\n", whole);
  close(fd);
}

static void on_files(void) {
  int fd = open("file", O_RDWR | O_CREAT | O_TRUNC, 0600), in = open("file", O_RDONLY);
  struct iovec parts[100];
  for (int i = 0; i < 100; i++) parts[i] = (struct iovec){data + i, 1000};
  SHOW(fd, write(fd, data, LARGE + 5));
  SHOW(fd, pwrite(fd, data, LARGE, 7));
  SHOW(fd, pwrite(fd, data, LARGE, -1));
  SHOW(fd, writev(fd, parts, 100));
  SHOW(fd, pwritev2(fd, parts, 100, 0, RWF_APPEND));
  SHOW(in, write(in, data, LARGE));
  SHOW(in, read(in, data, 2 * LARGE));
  SHOW(in, read(in, data, 2 * LARGE));
  SHOW(in, read(in, data, 2 * LARGE));
  int direct = open("direct", O_WRONLY | O_CREAT | O_TRUNC | O_DIRECT, 0600);
  SHOW(direct, write(direct, data, 2 * LARGE));
  SHOW(direct, write(direct, data, LARGE + 1));
  FILE *stream = fopen("file", "r+");
  SHOW(fileno(stream), fseek(stream, 3, SEEK_SET) + fwrite(data, 1, LARGE, stream) + ftell(stream));
  fclose(stream);
}

static void on_pipes(void) {
  unlink("pipe");
  mkfifo("pipe", 0600);
  int fd = open("pipe", O_RDWR | O_NONBLOCK), pair[2];
  SHOW(fd, write(fd, data, LARGE));
  SHOW(fd, write(fd, data, LARGE));
  SHOW(fd, pwrite(fd, data, LARGE, 0));
  fcntl(fd, F_SETFL, 0);
  SHOW(fd, read(fd, data, LARGE));
  close(fd);
  /* The socket gets the pipe's number, and its datagram must stay in one piece. */
  socketpair(AF_UNIX, SOCK_DGRAM, 0, pair);
  SHOW(pair[0], write(pair[0], data, LARGE / 2));
  SHOW(pair[1], read(pair[1], data, LARGE));
}

static void under_signals_and_a_limit(void) {
  int fd = open("limited", O_WRONLY | O_CREAT | O_TRUNC, 0600);
  sigaction(SIGALRM, &(struct sigaction){.sa_handler = ignore}, NULL);
  setitimer(ITIMER_REAL, &(struct itimerval){{0, 500}, {0, 500}}, NULL);
  SHOW(fd, write(fd, data, LARGE));
  setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
  setrlimit(RLIMIT_FSIZE, &(struct rlimit){2 * LARGE, 2 * LARGE});
  SHOW(fd, write(fd, data, 2 * LARGE));
}

int main(void) {
  for (size_t i = 0; i < sizeof data; i++) data[i] = (char)(i % 251);
  on_files();
  on_pipes();
  share(0);
  share(O_APPEND);
  memset(data, 'x', sizeof data);
  under_signals_and_a_limit();
  return 0;
}
