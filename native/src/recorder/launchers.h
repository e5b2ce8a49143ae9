/* The programs that start ranks. They keep the agent alive, but their own I/O is not the job's. */
#ifndef WEFT_LAUNCHERS_H
#define WEFT_LAUNCHERS_H

#include <stdbool.h>

#pragma GCC visibility push(hidden)

bool is_launcher(const char *program);

/* Has Open MPI's mpirun pass the recorder on to other hosts, as other launchers do unasked. */
void launcher_forward(const char *library);

#pragma GCC visibility pop
#endif
