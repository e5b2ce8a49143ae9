#include "recorder/launchers.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/settings.h"

#define SAFE_IN_A_SHELL "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_./+-@"

bool is_launcher(const char *program) {
  static const char *const names[] = {"mpirun",
                                      "mpiexec",
                                      "orterun",
                                      "orted",
                                      "prterun",
                                      "prted",
                                      "prte",
                                      "srun",
                                      "sbatch",
                                      "salloc",
                                      "aprun",
                                      "palsd",
                                      "jsrun",
                                      "ibrun",
                                      "ssh",
                                      "hydra_pmi_proxy",
                                      "hydra_bstrap_proxy"};
  for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
    size_t length = strlen(names[i]);
    if (!strncmp(program, names[i], length) && strchr(".", program[length])) return true;
  }
  return false;
}

/*
 * Before version 5, the list of variables to export cannot be extended: mpirun aborts when it is
 * given in two ways. But ranks inherit from their host's daemon, and get all that begins OMPI_.
 */
static void forward_through_orted(const char *library) {
  static const char *const names[] = {
      ENV_OUTPUT,       ENV_MODE,  ENV_RANKS,    ENV_MAX_BYTES,      ENV_PERIOD_NS,   ENV_COUNTERS,
      ENV_COUNTER_ROOT, ENV_CLOCK, ENV_THROTTLE, ENV_THROTTLE_PATHS, ENV_THROTTLE_JOB};
  char text[PATH_MAX + 32];
  for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
    snprintf(text, sizeof text, FORWARDED_PREFIX "%s", names[i]);
    if (getenv(names[i])) setenv(text, getenv(names[i]), 1);
  }
  /* Batch systems pass the whole environment on. */
  if (!getenv("SLURM_JOB_ID") && !library[strspn(library, SAFE_IN_A_SHELL)]) {
    snprintf(text, sizeof text, "env LD_PRELOAD=%s orted", library);
    setenv("OMPI_MCA_orte_launch_agent", text, 0);
  }
}

void launcher_forward(const char *library) {
  if (dlsym(RTLD_DEFAULT, "orte_submit_init")) {
    forward_through_orted(library);
  } else {
    setenv("PMIX_MCA_pmdl_ompi_include_envars", "OMPI_*,OPAL_*,WEFT_*,LD_PRELOAD", 0);
  }
  dlerror();
}
