/* File I/O in many forms, with no MPI. Every file ends in .dat, and is read or written whole. */
#define _GNU_SOURCE
#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

static char data[10000];

static void must(int condition) {
  if (!condition) abort();
}

static int create(const char *name) { return open(name, O_CREAT | O_RDWR | O_TRUNC, 0600); }

static void posix(void) {
  struct iovec parts[] = {{data, 10}, {data, 20}};
  int fd = create("./sub/../posix.dat"), pipes[2];
  must(write(fd, data, 1000) == 1000 && pwrite(fd, data, 500, 1000) == 500);
  must(writev(fd, parts, 2) == 30 && pwritev(fd, parts, 2, 1500) == 30);
  must(pread(fd, data, 9999, 0) == 1530 && read(fd, data, 9999) == 500);
  int copy = dup(fd);
  close(fd);
  must(write(copy, data, 7) == 7);
  close(copy);
  /* These get the file's numbers, and are no files. */
  must(!pipe(pipes) && write(pipes[1], data, 99) == 99 && read(pipes[0], data, 99) == 99);
  close(pipes[0]);
  close(pipes[1]);
}

static void stdio(void) {
  char line[100];
  int number;
  double real;
  FILE *file = fopen("stdio.dat", "w");
  fprintf(file, "%d %.2f\n", 12345, 2.5);
  fputs(getenv("NO_SUCH_VARIABLE") ? "" : "a line\n", file);
  for (int i = 0; i < 300; i++) fputc('x', file);
  fwrite(data, 100, 50, file);
  fclose(file);
  file = fopen("stdio.dat", "r");
  must(fscanf(file, "%d %lf\n", &number, &real) == 2 && number == 12345 && real == 2.5);
  must(fgets(line, sizeof line, file) && fgetc(file) == 'x');
  must(fread(data, 1, sizeof data, file) == 5299);
  fclose(file);
}

static void keeps_errno(void) {
  must(open("missing/file", O_RDONLY) < 0 && errno == ENOENT);
  errno = EDOM;
  int fd = create("errno.dat");
  /* Enough to fill the recorder's buffer. */
  for (int i = 0; i < 40000; i++) must(lseek(fd, 0, SEEK_SET) == 0);
  must(write(fd, data, 1) == 1 && !close(fd) && errno == EDOM);
}

static void *write_in_thread(void *fd) {
  for (int i = 0; i < 100; i++) must(write((int)(long)fd, data, 3) == 3);
  return NULL;
}

static void children_and_threads(const char *self) {
  pthread_t threads[4];
  int fd = create("family.dat");
  must(write(fd, data, 11) == 11);
  for (int i = 0; i < 4; i++) pthread_create(&threads[i], NULL, write_in_thread, (void *)(long)fd);
  if (!fork()) _exit(write(fd, data, 13) != 13);
  if (!fork()) {
    must(write(fd, data, 17) == 17 && dup2(fd, 9) == 9);
    execl(self, self, "after-exec", NULL);
  }
  if (!vfork()) {
    close(fd);
    _exit(0);
  }
  for (int status; wait(&status) > 0;) must(!status);
  for (int i = 0; i < 4; i++) pthread_join(threads[i], NULL);
  must(write(fd, data, 23) == 23 && !close(fd));
}

/* More than the recorder has slots for. */
static void many_files(void) {
  for (int i = 0; i < 700; i++) {
    char name[32];
    snprintf(name, sizeof name, "sub/%d.dat", i);
    int fd = create(name);
    must(write(fd, data, i + 1) == i + 1 && !close(fd));
  }
}

static int alarm_fd;

static void on_alarm(int signal) { must(write(alarm_fd, &signal, 1) == 1); }

static void interrupted(void) {
  int fd = create("interrupted.dat");
  alarm_fd = create("alarms.log");
  signal(SIGALRM, on_alarm);
  setitimer(ITIMER_REAL, &(struct itimerval){{0, 100}, {0, 100}}, NULL);
  for (int i = 0; i < 100000; i++) must(pwrite(fd, data, 2, 0) == 2);
  signal(SIGALRM, SIG_IGN);
}

int main(int argc, char **argv) {
  if (argc > 1 && !strcmp(argv[1], "after-exec")) return write(9, data, 19) != 19;
  if (argc > 1) return interrupted(), 0;
  posix();
  stdio();
  keeps_errno();
  children_and_threads(argv[0]);
  many_files();
  return 0;
}
