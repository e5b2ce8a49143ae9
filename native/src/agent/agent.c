/*
 * weft-agent: one for each host of a recording. It runs the counter sampler, and saves the streams
 * of the host's processes twice a second. The first recorded process starts it, and it leaves after
 * the last.
 *
 *   weft-agent serve FOLDER
 *   weft-agent stop FOLDER     has this host's agent finish, and waits for that
 */
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "agent/clients.h"
#include "agent/process_log.h"
#include "common/channel.h"
#include "common/clock.h"
#include "common/hash.h"
#include "common/kernel.h"
#include "common/settings.h"
#include "counters/sampler.h"

enum {
  REAP_MS = 100,
  SAVE_MS = 500,
  SAVES_PER_ZOMBIE_CHECK = 4,
  /* For the process that started the agent to join it. */
  FIRST_JOIN_MS = 5000,
  STOP_WAIT_MS = 5000,
  MAX_WARNINGS = 64,
};

static struct sampler *sampler;
static bool joined, sample_wanted, stopping;

static void print_once(const char *text, int fd) {
  static uint64_t printed[MAX_WARNINGS];
  static int count;
  uint64_t hash = hash_text(HASH_SEED, text);
  for (int i = 0; i < count; i++) {
    if (printed[i] == hash) return;
  }
  struct pollfd target = {.fd = fd, .events = POLLOUT};
  if (count < MAX_WARNINGS && poll(&target, 1, SAVE_MS) > 0) {
    printed[count++] = hash;
    dprintf(fd, "weft: warning: %s\n", text);
  }
}

static void handle(const struct message *message, pid_t sender, int fd) {
  joined = true;
  if (message->type == MESSAGE_JOIN) clients_join(sender);
  if (message->type == MESSAGE_STREAM) clients_add_stream(sender, fd);
  if (message->type == MESSAGE_WARNING) print_once(message->text, fd);
  if (message->type == MESSAGE_SAMPLE) {
    clients_ending(sender);
    sample_wanted = true;
  }
  if (message->type == MESSAGE_STOP) stopping = true;
}

static void read_message(int connection, pid_t sender) {
  struct message message = {0};
  struct iovec body = {&message, sizeof message - 1};
  union {
    struct cmsghdr header;
    char room[CMSG_SPACE(sizeof(int))];
  } control;
  struct msghdr envelope = {
      .msg_iov = &body, .msg_iovlen = 1, .msg_control = &control, .msg_controllen = sizeof control};
  poll(&(struct pollfd){.fd = connection, .events = POLLIN}, 1, CHANNEL_PATIENCE_S * 1000);
  if (recvmsg(connection, &envelope, MSG_DONTWAIT) <= 0) return;

  int fd = -1;
  if (CMSG_FIRSTHDR(&envelope)) memcpy(&fd, CMSG_DATA(&control.header), sizeof fd);
  /* A process without a pid here cannot be watched. */
  bool wanted = sender > 0 || message.type == MESSAGE_WARNING;
  if (wanted) handle(&message, sender, fd);
  if (fd >= 0 && !(wanted && message.type == MESSAGE_STOP)) close(fd);
}

static bool receive(int channel) {
  int connection = accept(channel, NULL, NULL);
  if (connection < 0) return false;
  pid_t sender = channel_peer(connection);
  if (sender >= 0) read_message(connection, sender);
  close(connection);
  return true;
}

/* Senders are refused from here on and start another agent. What they sent before still counts. */
static void close_channel(int *channel) {
  shutdown(*channel, SHUT_RD);
  while (receive(*channel)) continue;
  close(*channel);
  *channel = -1;
}

static void serve(int channel) {
  int64_t started = clock_monotonic_ns(), next_save = started;
  bool had_output = !access(settings.output, F_OK);
  for (int saves = 0; !stopping;) {
    struct pollfd waits[] = {{.fd = channel, .events = POLLIN},
                             {.fd = clients_watch(), .events = POLLIN}};
    int64_t until_save_ms = (next_save - clock_monotonic_ns()) / NS_PER_MS + 1;
    poll(waits, 2, waits[1].fd < 0 ? REAP_MS : until_save_ms < 0 ? 0 : (int)until_save_ms);
    while (channel >= 0 && receive(channel)) continue;
    process_log_flush();
    if (sample_wanted && sampler) sampler_poke(sampler);
    sample_wanted = false;

    int64_t now = clock_monotonic_ns();
    bool due = now >= next_save;
    clients_reap(due && ++saves % SAVES_PER_ZOMBIE_CHECK == 0, waits[1].revents);
    if (due) {
      next_save = now + SAVE_MS * NS_PER_MS;
      clients_save();
      process_log_flush();
      stopping |= had_output && access(settings.output, F_OK);
    }
    if (!clients_remain() && (joined || now - started > FIRST_JOIN_MS * NS_PER_MS)) {
      if (channel >= 0) close_channel(&channel);
      stopping |= !clients_remain();
    }
  }
  if (sampler) sampler_stop(sampler);
  clients_release();
  process_log_flush();
}

static void start_sampler(void) {
  static char output[sizeof settings.trace_path];
  const char *root = setting(ENV_COUNTER_ROOT), *counters = setting(ENV_COUNTERS);
  settings_host_file(output, "counters");
  struct sampler_options options = {.output = output,
                                    .host = settings.host,
                                    .root = *root ? root : "/",
                                    .counters = *counters ? counters : "default",
                                    .period_ns = settings_number(ENV_PERIOD_NS, DEFAULT_PERIOD_NS)};
  sampler = sampler_start(&options);
  process_log_start(&options);
}

/* A launcher waits for whoever holds a rank's pipes, and has bound the rank to one core. */
static void drop_inheritance(void) {
  int null = open("/dev/null", O_RDWR);
  for (int fd = 0; fd <= STDERR_FILENO; fd++) dup2(null, fd);
  kernel_close_from(STDERR_FILENO + 1);

  cpu_set_t all;
  memset(&all, 0xff, sizeof all);
  sched_setaffinity(0, sizeof all, &all);
  /* A batch system signals every process of a job. The agent stays to save their last calls. */
  const int ignored[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGPIPE, SIGXFSZ};
  for (size_t i = 0; i < sizeof ignored / sizeof *ignored; i++) signal(ignored[i], SIG_IGN);
}

static void await_close(int fd) { poll(&(struct pollfd){.fd = fd}, 1, STOP_WAIT_MS); }

static int start(void) {
  drop_inheritance();
  int ready[2], channel = channel_listen();
  if (channel < 0 || pipe(ready) || chdir("/")) return 1;
  if (fork()) {
    close(ready[1]);
    await_close(ready[0]);
    return 0;
  }
  setsid();
  clock_choose();
  start_sampler();
  close(ready[1]);
  serve(channel);
  return 0;
}

static int stop(void) {
  int done[2];
  if (pipe(done)) return 1;
  channel_send(MESSAGE_STOP, "", done[1]);
  close(done[1]);
  await_close(done[0]);
  return 0;
}

int main(int count, char **arguments) {
  if (count == 3 && settings_load(arguments[2])) {
    if (!strcmp(arguments[1], "serve")) return start();
    if (!strcmp(arguments[1], "stop")) return stop();
  }
  fputs("weft-agent is started by weft record and weft-exec\n", stderr);
  return 2;
}
