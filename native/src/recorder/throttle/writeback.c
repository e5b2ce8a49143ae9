#include "recorder/throttle/writeback.h"

#include <errno.h>
#include <stdatomic.h>
#include <sys/auxv.h>

#include "common/kernel.h"
#include "recorder/throttle/budget.h"

/* Up to 4 ms at the rate. Storage that gets each piece as a request of its own falls behind. */
enum { PIECES_PER_BATCH = 4 };

static _Atomic uint32_t unsent_bytes[MAX_FDS];

/* A length of 0 reaches to the end of the file. */
static void start_writing(int fd, off_t from, off_t length) {
  syscall(SYS_sync_file_range, fd, from, length, SYNC_FILE_RANGE_WRITE);
}

void writeback_add(int fd, size_t bytes, off_t end) {
  size_t batch = PIECES_PER_BATCH * piece_bytes;
  if (fd < MAX_FDS) {
    if (bytes < batch && (unsent_bytes[fd] += (uint32_t)bytes) < batch) return;
    unsent_bytes[fd] = 0;
  }
  int saved_errno = errno;
  if (end == AT_POSITION) end = syscall(SYS_lseek, fd, 0L, SEEK_CUR);
  off_t page = (off_t)getauxval(AT_PAGESZ), begun = end > 0 ? end % page : 0;
  if (begun) {
    /* The next write is likely to go on in this page, which would then be sent twice. */
    if (end > begun) start_writing(fd, 0, end - begun);
    start_writing(fd, end - begun + page, 0);
    if (fd < MAX_FDS) unsent_bytes[fd] += 1;
  } else {
    start_writing(fd, 0, 0);
  }
  errno = saved_errno;
}

void writeback_finish(int fd) {
  if ((unsigned)fd >= MAX_FDS || !unsent_bytes[fd]) return;
  int saved_errno = errno;
  unsent_bytes[fd] = 0;
  start_writing(fd, 0, 0);
  errno = saved_errno;
}
