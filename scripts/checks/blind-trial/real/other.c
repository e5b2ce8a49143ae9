/*
 * What runs beside the job.
 *
 *   other spin CORE          computes on that core while the job gives the cue
 *   other write FILE         writes while the job gives the cue
 *   other serve FILE RATE    a storage server: drains a named pipe at so many bytes a second
 */
#define _GNU_SOURCE
#include <math.h>
#include <sys/prctl.h>

#include "board.h"

enum { IDLE_US = 2000, PIPE_BYTES = 1 << 16 };
/* Makes up for a late wake-up, and saves next to nothing over a pause. */
#define CREDIT_S 0.0005

static char buffer[1 << 20];

/* False once the job is over. */
static int await_cue(void) {
  while (board->cue == 0) usleep(IDLE_US);
  return board->cue > 0;
}

static int opened(const char *path, int flags) {
  int file = open(path, flags, 0666);
  if (file < 0) err(1, "%s", path);
  return file;
}

int main(int count, char **arguments) {
  if (count < 3) errx(2, "usage: other spin CORE | write FILE | serve FILE RATE");
  map_board();
  if (!strcmp(arguments[1], "spin")) {
    bind_to_core(atoi(arguments[2]));
    while (await_cue()) continue;
  } else if (!strcmp(arguments[1], "write")) {
    int file = opened(arguments[2], O_WRONLY | O_CREAT);
    while (await_cue()) {
      if (write(file, buffer, (size_t)setting("other_bytes")) < 0) err(1, "write");
      sleep_until(now() + setting("other_pause_s"));
    }
  } else {
    prctl(PR_SET_TIMERSLACK, 1);
    int file = opened(arguments[2], O_RDONLY);
    double due = 0;
    for (ssize_t size; (size = read(file, buffer, PIPE_BYTES)) > 0; sleep_until(due)) {
      due = fmax(due, now() - CREDIT_S) + (double)size / atof(arguments[3]);
    }
  }
  return 0;
}
