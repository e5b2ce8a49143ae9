#include "recorder/throttle/account.h"

#include <errno.h>
#include <inttypes.h>
#include <stddef.h>
#include <stdio.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <time.h>

#include "common/clock.h"
#include "common/kernel.h"

/* An odd size, so that no other program's segment is attached to look for the key. */
enum { SEGMENT_BYTES = 1777, MAX_WAIT_MS = 2000 };

static struct account *attach(int id) {
  void *address = shmat(id, NULL, 0);
  return address == (void *)-1 ? NULL : address;
}

static struct account *find(uint64_t key) {
  struct shm_info all;
  int last = shmctl(0, SHM_INFO, (struct shmid_ds *)&all);
  for (int index = 0; index <= last; index++) {
    struct shmid_ds segment;
    int id = shmctl(index, SHM_STAT, &segment);
    if (id < 0 || segment.shm_segsz != SEGMENT_BYTES || segment.shm_perm.cuid != geteuid() ||
        !(segment.shm_perm.mode & SHM_DEST))
      continue;
    struct account *account = attach(id);
    if (account && account->key == key) return account;
    if (account) shmdt(account);
  }
  return NULL;
}

static struct account *create(uint64_t key) {
  int id = shmget(IPC_PRIVATE, SEGMENT_BYTES, 0600);
  if (id < 0) return NULL;
  struct account *account = attach(id);
  shmctl(id, IPC_RMID, NULL);
  if (account) {
    account->paid_until_ns = clock_monotonic_ns();
    account->key = key;
  }
  return account;
}

/*
 * Ranks start together, and one alone may make the account: the one that holds a socket's abstract
 * name, which ends with its holder. Gives a socket to close afterwards, or -1.
 */
static int take_turn(uint64_t key) {
  struct sockaddr_un name = {.sun_family = AF_UNIX};
  int length = snprintf(name.sun_path + 1, sizeof name.sun_path - 1, "weft-throttle-%u-%" PRIx64,
                        geteuid(), key);
  socklen_t size = (socklen_t)(offsetof(struct sockaddr_un, sun_path) + 1 + (size_t)length);
  int turn = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  for (int waited_ms = 0; turn >= 0 && waited_ms < MAX_WAIT_MS; waited_ms++) {
    if (!bind(turn, (struct sockaddr *)&name, size) || errno != EADDRINUSE) break;
    nanosleep(&(struct timespec){.tv_nsec = NS_PER_MS}, NULL);
  }
  return turn;
}

struct account *account_open(uint64_t key) {
  struct account *account = find(key);
  if (account) return account;
  int turn = take_turn(key);
  account = find(key);
  if (!account) account = create(key);
  if (turn >= 0) kernel_close(turn);
  return account;
}
