/* The C library carries out these requests out of sight, so each waits for its bytes beforehand. */
#include <aio.h>

#include "common/kernel.h"
#include "recorder/next.h"
#include "recorder/throttle/budget.h"
#include "recorder/throttle/descriptors.h"
#include "recorder/throttle/throttle.h"
#include "recorder/throttle/transfer.h"

static void pay(const struct aiocb *request, int operation) {
  int fd = request->aio_fildes;
  enum pacing pacing = pacing_of(fd);
  size_t bytes = request->aio_nbytes;
  if (pacing == UNPACED || bytes > MAX_TRANSFER_BYTES || request->aio_offset < 0) return;
  struct stat file;
  if (operation == LIO_READ && pacing == PACED_FILE && !syscall(SYS_fstat, fd, &file)) {
    size_t left = file.st_size > request->aio_offset ? file.st_size - request->aio_offset : 0;
    if (left < bytes) bytes = left;
  }
  /* Earlier requests are in the page cache by now, if they are done. */
  if (operation == LIO_WRITE && pacing == PACED_FILE) writeback_add(fd, bytes, 0);
  if (operation == LIO_READ || operation == LIO_WRITE) budget_spend(bytes);
}

#define ONE_REQUEST(symbol, operation)               \
  static int (*real_##symbol)(struct aiocb *);       \
  static int paced_##symbol(struct aiocb *request) { \
    pay(request, operation);                         \
    return real_##symbol(request);                   \
  }

#define LIST_OF_REQUESTS(symbol)                                                           \
  static int (*real_##symbol)(int, struct aiocb *const *, int, void *);                    \
  static int paced_##symbol(int mode, struct aiocb *const *list, int count, void *event) { \
    for (int i = 0; i < count; i++) {                                                      \
      if (list[i]) pay(list[i], list[i]->aio_lio_opcode);                                  \
    }                                                                                      \
    return real_##symbol(mode, list, count, event);                                        \
  }

ONE_REQUEST(aio_read, LIO_READ)
ONE_REQUEST(aio_read64, LIO_READ)
ONE_REQUEST(aio_write, LIO_WRITE)
ONE_REQUEST(aio_write64, LIO_WRITE)
LIST_OF_REQUESTS(lio_listio)
LIST_OF_REQUESTS(lio_listio64)

void aio_divert(void) {
  NEXT_DIVERT(aio_read);
  NEXT_DIVERT(aio_read64);
  NEXT_DIVERT(aio_write);
  NEXT_DIVERT(aio_write64);
  NEXT_DIVERT(lio_listio);
  NEXT_DIVERT(lio_listio64);
}
