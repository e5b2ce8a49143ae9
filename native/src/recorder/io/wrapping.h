/* What the generated wrappers of POSIX and stdio functions are made of. */
#ifndef WEFT_IO_WRAPPING_H
#define WEFT_IO_WRAPPING_H

#include <aio.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>

#include "recorder/call.h"
#include "recorder/io/files.h"
#include "recorder/next.h"

#pragma GCC visibility push(hidden)

/* For a call that moves none by its nature. Any other negative number is a failure, and moved 0. */
#define NO_BYTES INT64_MIN

struct io_call {
  struct thread *self;
  struct frame *enclosing; /* the MPI-IO call that made this one, or NULL */
};

bool io_begin(struct io_call *call, const struct function *function, const void *caller,
              int32_t file);
void io_end(const struct io_call *call, int64_t bytes, bool fold);

ALWAYS_INLINE bool io_is_wanted(void) {
  const struct thread *self = current_thread;
  enum mode mode = process_mode();
  return mode != MODE_OFF && mode != MODE_PAUSED && (!self || self->inside != INSIDE_CALL);
}

/* Not fileno, which sets errno for a stream in memory. Only a file's stream has a descriptor. */
ALWAYS_INLINE int fd_of(word stream) {
  enum { GLIBC_IS_FILEBUF = 0x2000 };
  const FILE *file = (const FILE *)stream;
  return file && file->_flags & GLIBC_IS_FILEBUF ? file->_fileno : -1;
}

/* C++ streams look ahead by reading a character and putting it back. It counts once. */
extern THREAD_LOCAL word stream_put_back;

ALWAYS_INLINE int64_t characters_read(word stream, word result) {
  bool again = stream == stream_put_back;
  stream_put_back = 0;
  return (int)result != EOF && !again;
}

ALWAYS_INLINE int32_t file_of_stream(word stream) { return file_of_fd(fd_of(stream)); }

ALWAYS_INLINE int32_t file_of_either(word first, word second) {
  int32_t file = file_of_fd(first);
  return file == NONE ? file_of_fd(second) : file;
}

ALWAYS_INLINE int64_t length_of(word text) { return text ? (int64_t)strlen((char *)text) : 0; }

static inline word position_of(word stream) {
  int saved_errno = errno;
  word position = ftello((FILE *)stream);
  errno = saved_errno;
  return position;
}

#pragma GCC visibility pop
#endif
