#include "recorder/mpi/wrapping.h"

THREAD_LOCAL const void *fortran_caller;

#define STEP
#include "recorder/mpi/steps.h"
