#include "recorder/mpi/library.h"

#include <dlfcn.h>

#include "recorder/next.h"

enum { THREAD_MULTIPLE = 3 };

struct mpi mpi;

/* A program holds its own copy of each object that it names, and that copy is the handle. */
static word object(void *library, const char *symbol) {
  void *address = dlsym(RTLD_DEFAULT, symbol);
  return (word)(address ? address : dlsym(library, symbol));
}

static struct mpi open_mpi(void *library) {
  return (struct mpi){.open_mpi = true,
                      .handle_mask = -1,
                      .world = object(library, "ompi_mpi_comm_world"),
                      .comm_null = object(library, "ompi_mpi_comm_null"),
                      .no_op = object(library, "ompi_mpi_op_no_op"),
                      .in_place = 1,
                      .status_ignore = 0,
                      .proc_null = -2,
                      .any_source = -1,
                      .root = -4,
                      .cartesian = 1,
                      .error_truncate = 15,
                      .status_size = 24,
                      .status_source = 0};
}

static struct mpi mpich(void) {
  return (struct mpi){.handle_mask = UINT32_MAX,
                      .world = 0x44000000,
                      .comm_null = 0x04000000,
                      .no_op = 0x5800000e,
                      .in_place = -1,
                      .status_ignore = 1,
                      .proc_null = -1,
                      .any_source = -2,
                      .root = -3,
                      .cartesian = 2,
                      .error_truncate = 14,
                      .status_size = 20,
                      .status_source = 2};
}

/* Either implementation can also be built for the ABI of MPI 5, whose handles are different. */
static bool has_standard_abi(void *library) {
  int (*version)(int *, int *) = dlsym(library, "PMPI_Abi_get_version");
  int major = 0, minor = 0;
  return version && !version(&major, &minor) && major > 0;
}

static bool find_functions(void *library) {
#define FIND(field, name) (mpi.field = dlsym(library, "PMPI_" name))
  return FIND(type_size, "Type_size_x") && FIND(error_class, "Error_class") &&
         FIND(comm_rank, "Comm_rank") && FIND(comm_test_inter, "Comm_test_inter") &&
         FIND(comm_group, "Comm_group") && FIND(comm_remote_group, "Comm_remote_group") &&
         FIND(group_size, "Group_size") && FIND(group_translate_ranks, "Group_translate_ranks") &&
         FIND(group_free, "Group_free") && FIND(query_thread, "Query_thread") &&
         FIND(topo_test, "Topo_test") && FIND(cartdim_get, "Cartdim_get") &&
         FIND(cart_shift, "Cart_shift") && FIND(graph_neighbors_count, "Graph_neighbors_count") &&
         FIND(graph_neighbors, "Graph_neighbors") &&
         FIND(dist_graph_neighbors_count, "Dist_graph_neighbors_count") &&
         FIND(dist_graph_neighbors, "Dist_graph_neighbors");
#undef FIND
}

/* The library whose handles the program uses: the one behind a function that tools do not wrap. */
static void *open_library(void) {
  Dl_info where;
  void *function = next_find("PMPI_Group_translate_ranks");
  return function && dladdr(function, &where) ? dlopen(where.dli_fname, RTLD_LAZY | RTLD_NOLOAD)
                                              : NULL;
}

static bool identify(void *library) {
  if (!library || has_standard_abi(library)) return false;
  if (dlsym(library, "ompi_mpi_comm_world")) {
    mpi = open_mpi(library);
  } else if (dlsym(library, "MPIR_Dup_fn")) {
    /* MPICH's mpi.h names this function, so every library of that ABI exports it. */
    mpi = mpich();
  } else {
    return false;
  }
  int level = 0;
  if (!find_functions(library) || mpi.query_thread(&level)) return false;
  mpi.threaded = level == THREAD_MULTIPLE;
  return !pthread_mutex_init(&mpi.lock, NULL);
}

bool mpi_identify(void) {
  bool known = identify(open_library());
  dlerror();
  return known;
}

void mpi_forget(void) { mpi.ready = false; }
