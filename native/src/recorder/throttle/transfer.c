#include "recorder/throttle/transfer.h"

#include <errno.h>
#include <limits.h>
#include <sys/resource.h>

#include "common/kernel.h"
#include "recorder/next.h"
#include "recorder/throttle/budget.h"
#include "recorder/throttle/descriptors.h"

enum { MAX_PIECE_PARTS = 32, DIRECT_BLOCK_BYTES = 4096 };

static ssize_t (*real_preadv)(int, const struct iovec *, int, off_t);
static ssize_t (*real_pwritev)(int, const struct iovec *, int, off_t);
static ssize_t (*real_writev)(int, const struct iovec *, int);

/* What is left of a transfer's memory. */
struct rest {
  const struct iovec *part;
  size_t skipped; /* of that part */
  size_t bytes;
};

void transfers_prepare(void) {
  real_preadv = next_find("preadv");
  real_pwritev = next_find("pwritev");
  real_writev = next_find("writev");
}

static size_t least(size_t a, size_t b) { return a < b ? a : b; }

/* 0 also for what the kernel will refuse. */
static size_t size_of(const struct transfer *transfer) {
  if (!transfer->parts || transfer->part_count > IOV_MAX) return 0;
  size_t bytes = 0;
  for (int i = 0; i < transfer->part_count; i++) {
    if (transfer->parts[i].iov_len > SSIZE_MAX) return 0;
    bytes = least(bytes + transfer->parts[i].iov_len, MAX_TRANSFER_BYTES);
  }
  return bytes;
}

/* Writes pay first, or all ranks would begin a checkpoint at once. A read's size shows later. */
static size_t pay_before(const struct transfer *transfer, size_t bytes) {
  size_t paid = transfer->direction == WRITING ? bytes : 0;
  budget_spend(paid);
  return paid;
}

static void pay_after(const struct transfer *transfer, size_t paid, ssize_t result, off_t offset) {
  size_t moved = result > 0 ? (size_t)result : 0;
  if (moved && transfer->direction == WRITING && pacing_of(transfer->fd) == PACED_FILE) {
    writeback_add(transfer->fd, moved, offset == AT_POSITION ? offset : offset + result);
  }
  budget_settle(paid, moved);
}

static ssize_t call_real(const struct transfer *transfer) {
  const word *given = transfer->arguments;
  return transfer->real(given[0], given[1], given[2], given[3], given[4]);
}

static ssize_t run_whole(const struct transfer *transfer, size_t bytes) {
  size_t paid = pay_before(transfer, least(bytes, piece_bytes));
  ssize_t result = call_real(transfer);
  pay_after(transfer, paid, result, transfer->offset);
  return result;
}

/* Takes up to `limit` bytes off the rest, and gives the number of parts that they lie in. */
static int take_piece(struct rest *rest, size_t limit, struct iovec *parts) {
  int count = 0;
  for (limit = least(limit, rest->bytes); limit && count < MAX_PIECE_PARTS;) {
    size_t length = least(limit, rest->part->iov_len - rest->skipped);
    if (length) {
      parts[count++] = (struct iovec){(char *)rest->part->iov_base + rest->skipped, length};
    }
    limit -= length;
    rest->bytes -= length;
    rest->skipped += length;
    if (rest->skipped == rest->part->iov_len) *rest = (struct rest){rest->part + 1, 0, rest->bytes};
  }
  return count;
}

/* Stops at the first piece that falls short, as the kernel would. Only a pipe is AT_POSITION. */
static ssize_t run_in_pieces(const struct transfer *transfer, size_t bytes, size_t limit,
                             off_t offset) {
  struct rest rest = {transfer->parts, 0, bytes};
  int saved_errno = errno, fd = transfer->fd;
  size_t done = 0;
  while (rest.bytes && done + rest.bytes == bytes) {
    struct iovec parts[MAX_PIECE_PARTS];
    int count = take_piece(&rest, limit, parts);
    size_t paid = pay_before(transfer, bytes - done - rest.bytes);
    off_t at = offset == AT_POSITION ? offset : offset + (off_t)done;
    ssize_t result = at == AT_POSITION                ? real_writev(fd, parts, count)
                     : transfer->direction == WRITING ? real_pwritev(fd, parts, count, at)
                                                      : real_preadv(fd, parts, count, at);
    pay_after(transfer, paid, result, at);
    if (result < 0 && !done) return result;
    if (result > 0) done += (size_t)result;
  }
  errno = saved_errno;
  return (ssize_t)done;
}

static bool is_in_whole_blocks(const struct transfer *transfer) {
  for (int i = 0; i < transfer->part_count; i++) {
    if (transfer->parts[i].iov_len % DIRECT_BLOCK_BYTES) return false;
  }
  return true;
}

/* A write across the size limit falls short, but a piece that begins there raises SIGXFSZ. */
static bool crosses_a_limit(const struct transfer *transfer, size_t bytes, off_t offset) {
  struct rlimit limit;
  if (offset < 0 || offset > INT64_MAX - (off_t)bytes) return true;
  return transfer->direction == WRITING && !getrlimit(RLIMIT_FSIZE, &limit) &&
         (rlim_t)offset + bytes > limit.rlim_cur;
}

static off_t move_position(int fd, off_t bytes) {
  int saved_errno = errno;
  off_t position = syscall(SYS_lseek, fd, bytes, SEEK_CUR);
  errno = saved_errno;
  return position;
}

static ssize_t run_on_file(const struct transfer *transfer, size_t bytes) {
  int fd = transfer->fd;
  long flags = syscall(SYS_fcntl, fd, F_GETFL);
  bool direct = flags & O_DIRECT, positioned = transfer->offset == AT_POSITION;
  size_t limit =
      direct && piece_bytes < MIN_DIRECT_PIECE_BYTES ? MIN_DIRECT_PIECE_BYTES : piece_bytes;
  if ((transfer->direction == WRITING && flags & O_APPEND) ||
      (direct && !is_in_whole_blocks(transfer)) ||
      crosses_a_limit(transfer, bytes, positioned ? move_position(fd, 0) : transfer->offset)) {
    return run_whole(transfer, bytes);
  }
  if (!positioned) return run_in_pieces(transfer, bytes, limit, transfer->offset);

  /* Takes the whole range at once, so that others who share the position cannot get in between. */
  off_t start = move_position(fd, (off_t)bytes) - (off_t)bytes;
  if (start < 0) return run_whole(transfer, bytes);
  ssize_t result = run_in_pieces(transfer, bytes, limit, start);
  off_t unused = (off_t)bytes - (result > 0 ? result : 0);
  if (unused) move_position(fd, -unused);
  return result;
}

ssize_t transfer_run(const struct transfer *transfer) {
  enum pacing pacing = pacing_of(transfer->fd);
  if (pacing == UNPACED) return call_real(transfer);
  size_t bytes = size_of(transfer);
  if (bytes <= piece_bytes || transfer->indivisible) return run_whole(transfer, bytes);
  if (pacing == PACED_FILE) return run_on_file(transfer, bytes);
  /* A read from a pipe takes what is there, and a second one might wait for ever. */
  return transfer->direction == WRITING && transfer->offset == AT_POSITION
             ? run_in_pieces(transfer, bytes, piece_bytes, AT_POSITION)
             : run_whole(transfer, bytes);
}
