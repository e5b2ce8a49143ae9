/*
 * Paces stdio where its buffers are filled and emptied. Those reads and writes pass no wrapper, but
 * glibc makes them through two tables of functions that it exports, and the throttle takes three
 * places in each. That covers the putc macros, wide streams, large buffers and the flush at exit.
 */
#include <dlfcn.h>
#include <link.h>
#include <stdio.h>
#include <sys/auxv.h>
#include <sys/mman.h>

#include "recorder/throttle/descriptors.h"
#include "recorder/throttle/throttle.h"
#include "recorder/throttle/transfer.h"

/* Places in glibc's struct _IO_jump_t, which is part of its ABI. */
enum { READ_PLACE = 14, WRITE_PLACE = 15, CLOSE_PLACE = 17 };

static ssize_t (*real_read)(FILE *, void *, ssize_t);
static ssize_t (*real_write)(FILE *, const void *, ssize_t);
static int (*real_close)(FILE *);
static void *next_read, *next_write;

static ssize_t run(enum direction direction, int fd, const void *data, ssize_t bytes) {
  return transfer_run(&(struct transfer){.direction = direction,
                                         .fd = fd,
                                         .parts = &(struct iovec){(void *)data, (size_t)bytes},
                                         .part_count = 1,
                                         .offset = AT_POSITION,
                                         .real = direction == READING ? next_read : next_write,
                                         .arguments = {fd, (word)data, bytes}});
}

static ssize_t paced_read(FILE *stream, void *data, ssize_t bytes) {
  if (pacing_of(stream->_fileno) == UNPACED) return real_read(stream, data, bytes);
  return run(READING, stream->_fileno, data, bytes);
}

/* As glibc's own, it writes all or marks the stream, and keeps a known offset up to date. */
static ssize_t paced_write(FILE *stream, const char *data, ssize_t bytes) {
  if (pacing_of(stream->_fileno) == UNPACED) return real_write(stream, data, bytes);
  ssize_t done = 0;
  while (done < bytes) {
    ssize_t result = run(WRITING, stream->_fileno, data + done, bytes - done);
    if (result < 0) {
      stream->_flags |= _IO_ERR_SEEN;
      break;
    }
    done += result;
  }
  if (stream->_offset >= 0) stream->_offset += done;
  return done;
}

/* The last flush comes after fclose's wrapper has forgotten the descriptor. */
static int paced_close(FILE *stream) {
  writeback_finish(stream->_fileno);
  pacing_forget((unsigned)stream->_fileno, (unsigned)stream->_fileno);
  return real_close(stream);
}

/* Whether the loader made this page read-only once it had filled in the addresses. */
static int seals_page(struct dl_phdr_info *library, size_t size, void *page) {
  (void)size;
  uintptr_t page_mask = ~(getauxval(AT_PAGESZ) - 1);
  for (int i = 0; i < library->dlpi_phnum; i++) {
    const ElfW(Phdr) *segment = &library->dlpi_phdr[i];
    uintptr_t start = library->dlpi_addr + segment->p_vaddr, end = start + segment->p_memsz;
    if (segment->p_type == PT_GNU_RELRO && (uintptr_t)page >= (start & page_mask) &&
        (uintptr_t)page < (end & page_mask))
      return true;
  }
  return false;
}

static bool replace(void **place, void *expected, void *stand_in) {
  if (*place != expected) return false;
  size_t page_bytes = getauxval(AT_PAGESZ);
  void *page = (void *)((uintptr_t)place & ~(page_bytes - 1));
  if (mprotect(page, page_bytes, PROT_READ | PROT_WRITE)) return false;
  *place = stand_in;
  if (dl_iterate_phdr(seals_page, page)) mprotect(page, page_bytes, PROT_READ);
  return true;
}

static bool divert_table(const char *symbol) {
  void **table = dlsym(RTLD_NEXT, symbol);
  return table && replace(table + CLOSE_PLACE, real_close, paced_close) &&
         replace(table + READ_PLACE, real_read, paced_read) &&
         replace(table + WRITE_PLACE, real_write, paced_write);
}

bool streams_divert(void) {
  next_read = dlsym(RTLD_NEXT, "read");
  next_write = dlsym(RTLD_NEXT, "write");
  real_read = dlsym(RTLD_NEXT, "_IO_file_read");
  real_write = dlsym(RTLD_NEXT, "_IO_file_write");
  real_close = dlsym(RTLD_NEXT, "_IO_file_close");
  bool diverted = real_read && real_write && real_close && divert_table("_IO_file_jumps") &&
                  divert_table("_IO_wfile_jumps");
  dlerror();
  return diverted;
}
