/*
 * paced FORM FILE BYTES BLOCK [THREADS]: moves a file in one of many ways, and prints when it
 * began and ended, in seconds. Byte i of the file is i % 251. Threads each take a file FILE.N.
 */
#define _GNU_SOURCE
#include <aio.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>

enum { PERIOD = 251, MAX_THREADS = 64 };

static const char *form;
static size_t total, block;

static int is(const char *name) { return !strcmp(form, name); }

static ssize_t by_aio(int fd, char *data, size_t n, off_t at, int operation) {
  struct aiocb request = {.aio_fildes = fd, .aio_buf = data, .aio_nbytes = n, .aio_offset = at};
  struct aiocb *list[] = {&request};
  request.aio_lio_opcode = operation;
  if (is("lio_listio")) {
    lio_listio(LIO_WAIT, list, 1, NULL);
  } else if (!(operation == LIO_READ ? aio_read(&request) : aio_write(&request))) {
    aio_suspend((const struct aiocb **)list, 1, NULL);
  }
  return aio_return(&request);
}

static ssize_t by_character(FILE *stream, char *data, size_t n) {
  for (size_t i = 0; i < n; i++) {
    if (is("putc")) putc_unlocked(data[i], stream);
    if (is("fprintf")) fprintf(stream, "%c", data[i]);
    if (is("getc")) data[i] = (char)getc_unlocked(stream);
  }
  return (ssize_t)n;
}

static ssize_t move(FILE *stream, char *data, size_t n, off_t at) {
  int fd = fileno(stream);
  struct iovec parts[] = {{data, n / 3}, {data, 0}, {data + n / 3, n - n / 3}};
  if (is("write") || is("append") || is("direct")) return write(fd, data, n);
  if (is("pwrite")) return pwrite(fd, data, n, at);
  if (is("writev")) return writev(fd, parts, 3);
  if (is("pwritev2")) return pwritev2(fd, parts, 3, -1, 0);
  if (is("fwrite")) return (ssize_t)fwrite(data, 1, n, stream);
  if (is("aio_write") || is("lio_listio")) return by_aio(fd, data, n, at, LIO_WRITE);
  if (is("read")) return read(fd, data, n);
  if (is("pread")) return pread(fd, data, n, at);
  if (is("readv")) return readv(fd, parts, 3);
  if (is("fread")) return (ssize_t)fread(data, 1, n, stream);
  if (is("aio_read")) return by_aio(fd, data, n, at, LIO_READ);
  if (is("sendfile")) return sendfile(fd, STDIN_FILENO, NULL, n);
  if (is("copy_file_range")) return copy_file_range(STDIN_FILENO, NULL, fd, NULL, n, 0);
  return by_character(stream, data, n);
}

static double now_s(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void *work(void *path) {
  int reading = strstr(form, "read") || is("getc");
  FILE *stream = fopen(path, reading ? "r" : is("append") ? "a" : "w");
  char *pattern = malloc(block + PERIOD), *data = aligned_alloc(4096, (block / 4096 + 2) * 4096);
  if (!stream || (is("direct") && fcntl(fileno(stream), F_SETFL, O_DIRECT))) perror(path), exit(1);
  for (size_t i = 0; i < block + PERIOD; i++) pattern[i] = (char)(i % PERIOD);
  double start = now_s();
  for (size_t at = 0; at < total; at += block) {
    size_t n = total - at < block ? total - at : block;
    char *expected = pattern + at % PERIOD;
    if (is("direct")) expected = memcpy(data, expected, n);
    if (move(stream, reading ? data : expected, n, (off_t)at) != (ssize_t)n) perror(form), exit(1);
    if (reading && memcmp(data, expected, n)) fprintf(stderr, "wrong at %zu\n", at), exit(1);
  }
  if (fclose(stream)) perror(path), exit(1);
  printf("%.6f %.6f\n", start, now_s());
  return NULL;
}

int main(int count, char **arguments) {
  form = arguments[1];
  total = strtoul(arguments[3], NULL, 10);
  block = strtoul(arguments[4], NULL, 10);
  int thread_count = count > 5 ? atoi(arguments[5]) : 0;
  pthread_t threads[MAX_THREADS];
  if (!thread_count) work(arguments[2]);
  for (int i = 0; i < thread_count; i++) {
    char *path;
    if (asprintf(&path, "%s.%d", arguments[2], i) < 0) return 1;
    pthread_create(&threads[i], NULL, work, path);
  }
  for (int i = 0; i < thread_count; i++) pthread_join(threads[i], NULL);
  return 0;
}
