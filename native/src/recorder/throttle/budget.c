#include "recorder/throttle/budget.h"

#include <errno.h>
#include <limits.h>
#include <time.h>

#include "common/clock.h"
#include "common/hash.h"
#include "common/kernel.h"
#include "recorder/throttle/account.h"

enum {
  /* Covers a sleep's usual overrun. More would come out as a burst after every pause. */
  MAX_CREDIT_NS = 2 * NS_PER_MS,
  /* A smaller debt waits for the next call, so that tiny writes do not each cost a sleep. */
  MIN_SLEEP_NS = NS_PER_MS / 4,
  /*
   * Time lost within paced calls, to a busy processor or a stalled disk, would else come off the
   * rate. Up to this much is made up for, by a fifth off the price of later bytes: never in a
   * burst.
   */
  MAX_LOST_NS = 100 * NS_PER_MS,
  DISCOUNT_DIVISOR = 5,
  MAX_PIECE_BYTES = 4 << 20,
};

size_t piece_bytes;

static double ns_per_byte;
static struct account own_account, *account = &own_account;

bool budget_open(int64_t bytes_per_second, const char *job) {
  ns_per_byte = NS_PER_S / (double)bytes_per_second;
  piece_bytes = MAX_PIECE_BYTES;
  while (piece_bytes > PIPE_BUF && (double)piece_bytes * ns_per_byte > NS_PER_MS) piece_bytes /= 2;

  /* Containers that stand for different hosts may share their System V memory. */
  char host[HOST_NAME_MAX + 1] = "";
  gethostname(host, sizeof host - 1);
  struct account *shared =
      account_open(hash_text(hash_text(HASH_SEED + (uint64_t)bytes_per_second, job), host));
  if (shared) account = shared;
  return shared;
}

static int64_t cost_ns(size_t bytes) { return (int64_t)((double)bytes * ns_per_byte + 0.5); }

/* Cuts the credit down to its limit, and gives what was above it. */
static int64_t trim_credit(void) {
  int64_t earliest = clock_monotonic_ns() - MAX_CREDIT_NS, old = account->paid_until_ns;
  while (old < earliest) {
    if (atomic_compare_exchange_weak(&account->paid_until_ns, &old, earliest))
      return earliest - old;
  }
  return 0;
}

/* Keeps the lost time between 0 and its limit, and gives the change that was made. */
static int64_t change_lost(int64_t by_ns) {
  int64_t old = account->lost_ns, lost;
  do {
    lost = old + by_ns < 0 ? 0 : old + by_ns > MAX_LOST_NS ? MAX_LOST_NS : old + by_ns;
  } while (lost != old && !atomic_compare_exchange_weak(&account->lost_ns, &old, lost));
  return lost - old;
}

static void sleep_for(int64_t ns) {
  int saved_errno = errno;
  for (int64_t end = clock_monotonic_ns() + ns; ns > 0; ns = end - clock_monotonic_ns()) {
    struct timespec time = {ns / NS_PER_S, ns % NS_PER_S};
    if (!syscall(SYS_nanosleep, &time, NULL) || errno != EINTR) break;
  }
  errno = saved_errno;
}

/* A piece at a time, so that others get their turns and a killed process leaves no long debt. */
static void pay(size_t bytes) {
  while (bytes) {
    size_t piece = bytes < piece_bytes ? bytes : piece_bytes;
    int64_t cost = cost_ns(piece);
    cost += change_lost(-cost / DISCOUNT_DIVISOR);
    int64_t wait_ns = (account->paid_until_ns += cost) - clock_monotonic_ns();
    if (wait_ns >= MIN_SLEEP_NS) {
      sleep_for(wait_ns);
      change_lost(trim_credit());
    }
    bytes -= piece;
  }
}

void budget_spend(size_t bytes) {
  /* The job's own pauses earn nothing, and after a long one it starts afresh. */
  if (trim_credit() > MAX_LOST_NS) account->lost_ns = 0;
  pay(bytes);
}

void budget_settle(size_t paid, size_t moved) {
  if (moved < paid) account->paid_until_ns -= cost_ns(paid - moved);
  change_lost(trim_credit());
  if (moved > paid) pay(moved - paid);
}
