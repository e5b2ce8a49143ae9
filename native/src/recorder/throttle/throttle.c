#include "recorder/throttle/throttle.h"

#include "common/settings.h"
#include "recorder/process.h"
#include "recorder/throttle/budget.h"
#include "recorder/throttle/descriptors.h"
#include "recorder/throttle/transfer.h"

bool throttle_is_wanted(void) { return settings_number(ENV_THROTTLE, 0) > 0; }

void throttle_start(void) {
  if (!budget_open(settings_number(ENV_THROTTLE, 0), setting(ENV_THROTTLE_JOB))) {
    process_print_warning("no System V shared memory, so each process gets the whole rate");
  }
  descriptors_prepare(setting(ENV_THROTTLE_PATHS));
  transfers_prepare();
  posix_divert();
  copies_divert();
  aio_divert();
  if (!streams_divert()) process_print_warning("cannot throttle stdio with this C library");
}
