/* Which file an MPI_File means: the number of its text, or NONE. It is a pointer in both ABIs. */
#ifndef WEFT_MPI_FILES_H
#define WEFT_MPI_FILES_H

#include "recorder/mpi/comms.h"

#pragma GCC visibility push(hidden)

int32_t mpi_file_named(word name);
int32_t mpi_file(word handle);

/* These two take a pointer to the handle. */
void mpi_file_opened(struct thread *self, word comm, word handle, int32_t file);
int32_t mpi_file_forget(word handle);

#pragma GCC visibility pop
#endif
