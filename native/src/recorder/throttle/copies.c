/* Paces copies within the kernel. Each end that is paced counts, as a read and a write would. */
#include <errno.h>

#include "common/kernel.h"
#include "recorder/next.h"
#include "recorder/throttle/budget.h"
#include "recorder/throttle/descriptors.h"
#include "recorder/throttle/throttle.h"
#include "recorder/throttle/transfer.h"

typedef ssize_t range_function(int, off_t *, int, off_t *, size_t, unsigned);
typedef ssize_t send_function(int, int, off_t *, size_t);

static range_function *real_copy_file_range, *real_splice;
static send_function *real_sendfile, *real_sendfile64;

struct copy {
  range_function *range; /* or else */
  send_function *send;
  int in, out;
  off_t *in_offset, *out_offset;
  unsigned flags;
};

static ssize_t move(const struct copy *copy, size_t bytes) {
  return copy->range ? copy->range(copy->in, copy->in_offset, copy->out, copy->out_offset, bytes,
                                   copy->flags)
                     : copy->send(copy->out, copy->in, copy->in_offset, bytes);
}

/* A second piece might wait for ever on a pipe, and pieces of one file would hide an overlap. */
static bool is_divisible(const struct copy *copy) {
  struct stat in, out;
  return !syscall(SYS_fstat, copy->in, &in) && !syscall(SYS_fstat, copy->out, &out) &&
         !S_ISFIFO(in.st_mode) && !S_ISFIFO(out.st_mode) &&
         (in.st_dev != out.st_dev || in.st_ino != out.st_ino);
}

static size_t piece_of(const struct copy *copy, size_t bytes) {
  if (bytes <= piece_bytes || !is_divisible(copy)) return bytes;
  long flags = syscall(SYS_fcntl, copy->in, F_GETFL) | syscall(SYS_fcntl, copy->out, F_GETFL);
  return flags & O_DIRECT && piece_bytes < MIN_DIRECT_PIECE_BYTES ? MIN_DIRECT_PIECE_BYTES
                                                                  : piece_bytes;
}

static ssize_t run(const struct copy *copy, size_t bytes) {
  enum pacing out = pacing_of(copy->out);
  size_t paced_ends = (size_t)(pacing_of(copy->in) != UNPACED) + (out != UNPACED);
  if (!paced_ends) return move(copy, bytes);
  int saved_errno = errno;
  size_t piece = piece_of(copy, bytes), done = 0;
  ssize_t result;
  budget_spend(0);
  do {
    result = move(copy, bytes - done < piece ? bytes - done : piece);
    if (result < 0 && !done) return result;
    if (result <= 0) break;
    if (out == PACED_FILE) {
      writeback_add(copy->out, (size_t)result, copy->out_offset ? *copy->out_offset : AT_POSITION);
    }
    budget_settle(0, paced_ends * (size_t)result);
    done += (size_t)result;
  } while ((size_t)result == piece && done < bytes && done + piece <= MAX_TRANSFER_BYTES);
  errno = saved_errno;
  return (ssize_t)done;
}

static ssize_t paced_copy_file_range(int in, off_t *in_offset, int out, off_t *out_offset,
                                     size_t bytes, unsigned flags) {
  return run(&(struct copy){real_copy_file_range, NULL, in, out, in_offset, out_offset, flags},
             bytes);
}

static ssize_t paced_splice(int in, off_t *in_offset, int out, off_t *out_offset, size_t bytes,
                            unsigned flags) {
  return run(&(struct copy){real_splice, NULL, in, out, in_offset, out_offset, flags}, bytes);
}

static ssize_t paced_sendfile(int out, int in, off_t *offset, size_t bytes) {
  return run(&(struct copy){NULL, real_sendfile, in, out, offset, NULL, 0}, bytes);
}

static ssize_t paced_sendfile64(int out, int in, off_t *offset, size_t bytes) {
  return run(&(struct copy){NULL, real_sendfile64, in, out, offset, NULL, 0}, bytes);
}

void copies_divert(void) {
  NEXT_DIVERT(copy_file_range);
  NEXT_DIVERT(splice);
  NEXT_DIVERT(sendfile);
  NEXT_DIVERT(sendfile64);
}
