/* The state of the emulated link, in a file that the emulator and the ranks all map. */
#ifndef FABRIC_H
#define FABRIC_H

#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

struct fabric {
  atomic_llong bytes;       /* sent so far; the ranks add to it */
  atomic_int pause_percent; /* of the time in which the switch holds senders back */
};

static inline struct fabric *fabric_map(const char *path) {
  int fd = open(path, O_RDWR | O_CREAT, 0666);
  void *fabric = MAP_FAILED;
  if (fd >= 0 && ftruncate(fd, sizeof(struct fabric)) == 0) {
    fabric = mmap(NULL, sizeof(struct fabric), PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
  }
  if (fabric == MAP_FAILED) {
    perror(path);
    exit(1);
  }
  close(fd);
  return fabric;
}

#endif
