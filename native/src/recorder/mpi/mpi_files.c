#include "recorder/mpi/mpi_files.h"

#include <fcntl.h>

#include "recorder/io/files.h"
#include "recorder/mpi/handles.h"

static struct handles files;

/* ROMIO takes the kind of file system from a prefix, as in "lustre:/scratch/out". */
static const char *without_prefix(const char *name) {
  static const char *const prefixes[] = {"ufs:",   "nfs:", "lustre:", "gpfs:",   "daos:",  "pvfs2:",
                                         "panfs:", "xfs:", "ime:",    "beegfs:", "testfs:"};
  for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++) {
    if (!strncmp(name, prefixes[i], strlen(prefixes[i]))) return name + strlen(prefixes[i]);
  }
  return name;
}

int32_t mpi_file_named(word name) {
  return name ? file_at(AT_FDCWD, (word)without_prefix((const char *)name)) : NONE;
}

int32_t mpi_file(word handle) { return handles_number(&files, handle); }

void mpi_file_opened(struct thread *self, word comm, word handle, int32_t file) {
  handles_put_number(&files, *(const word *)handle, file);
  about_comm(self, comm);
}

int32_t mpi_file_forget(word handle) {
  return handle ? handles_take_number(&files, *(const word *)handle) : NONE;
}
