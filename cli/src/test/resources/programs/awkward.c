/* File I/O in circumstances that a wrapper can get wrong. Ends by writing 7 bytes to last.dat. */
#define _GNU_SOURCE
#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static int create(const char *name) { return open(name, O_CREAT | O_WRONLY, 0600); }

static void write_file(const char *name, size_t bytes) {
  int fd = create(name);
  assert(write(fd, "1234567", bytes) == (ssize_t)bytes && !close(fd));
}

static void on_signal(int signal) { write_file(signal ? "handler.dat" : "", 2); }

/* The recorder's first work is in a handler with 4 KiB to spare, above a page that faults. */
static void on_a_small_stack(void) {
  size_t size = (size_t)sysconf(_SC_MINSIGSTKSZ) + 4096;
  char *guard = mmap(NULL, 4096 + size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  assert(!mprotect(guard + 4096, size, PROT_READ | PROT_WRITE));
  assert(!sigaltstack(&(stack_t){.ss_sp = guard + 4096, .ss_size = size}, NULL));
  sigaction(SIGUSR1, &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_ONSTACK}, NULL);
  raise(SIGUSR1);
}

static void in_memory(void) {
  char *text;
  size_t length;
  FILE *stream = open_memstream(&text, &length);
  /* The C library leaves this field as it found the memory. */
  stream->_fileno = create("untouched.dat");
  fprintf(stream, "%d", 12345);
  fclose(stream);
}

static void looking_ahead(void) {
  FILE *file = fopen("handler.dat", "r");
  for (int c; (c = getc(file)) != EOF; getc(file)) ungetc(c, file);
  fclose(file);
}

/* Enough calls to fill the recorder's buffer while no descriptor is to be had. */
static void out_of_descriptors(void) {
  int fd = create("crowded.dat"), last = fd;
  setrlimit(RLIMIT_NOFILE, &(struct rlimit){32, 32});
  for (int copy; (copy = dup(fd)) >= 0;) last = copy;
  for (int i = 0; i < 30000; i++) assert(pwrite(fd, "x", 1, 0) == 1);
  while (last > fd) close(last--);
}

int main(void) {
  if (!fork()) return write_file("child.dat", 3), 0;
  wait(NULL);
  on_a_small_stack();
  assert(create((const char *)1) < 0 && errno == EFAULT);
  in_memory();
  looking_ahead();
  out_of_descriptors();
  write_file("last.dat", 7);
  return 0;
}
