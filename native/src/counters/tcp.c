/* TCP's segment counts from /proc/net/snmp, and its round-trip times from sock_diag. */
#include <errno.h>
#include <linux/inet_diag.h>
#include <linux/netlink.h>
#include <linux/rtnetlink.h>
#include <linux/sock_diag.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "counters/counter_file.h"
#include "counters/values.h"

enum { MAX_COLUMNS = 32, REPLY_BYTES = 1 << 15 };
/* Listing sockets walks the kernel's whole table, so it gets one part in this many of a core. */
enum { SURVEY_COST_FACTOR = 1000 };
#define LONGEST_SURVEY_GAP_NS (5 * NS_PER_S)

struct tcp_probe {
  struct probe probe;
  struct counter_file *file;
  struct channel columns[MAX_COLUMNS]; /* without a name if not selected */
  int sent_column;
  struct channel rtt_mean, rtt_max;
  bool surveys;
  uint64_t sent_at_survey;
  int64_t surveyed_ns, next_survey_ns;
};

struct round_trips {
  uint64_t count, sum_us, max_us;
};

struct survey {
  int64_t window_ms; /* a connection that has not sent within it has a stale estimate */
  struct round_trips remote, local;
};

static void add_socket(struct survey *survey, struct nlmsghdr *header) {
  struct inet_diag_msg *socket = NLMSG_DATA(header);
  bool local = memcmp(socket->id.idiag_src, socket->id.idiag_dst, sizeof socket->id.idiag_src) == 0;
  struct round_trips *trips = local ? &survey->local : &survey->remote;
  int left = (int)header->nlmsg_len - (int)NLMSG_LENGTH(sizeof *socket);
  for (struct rtattr *part = (struct rtattr *)(socket + 1); RTA_OK(part, left);
       part = RTA_NEXT(part, left)) {
    struct tcp_info info;
    if (part->rta_type != INET_DIAG_INFO) continue;
    memset(&info, 0, sizeof info);
    memcpy(&info, RTA_DATA(part),
           RTA_PAYLOAD(part) < sizeof info ? RTA_PAYLOAD(part) : sizeof info);
    if (info.tcpi_rtt == 0 || info.tcpi_last_data_sent > survey->window_ms) continue;
    trips->count++;
    trips->sum_us += info.tcpi_rtt;
    if (info.tcpi_rtt > trips->max_us) trips->max_us = info.tcpi_rtt;
  }
}

/* The older form of request, since it covers IPv4 and IPv6 in one walk. */
static bool list_sockets(int netlink, struct survey *survey) {
  struct {
    struct nlmsghdr header;
    struct inet_diag_req body;
  } request = {{.nlmsg_len = sizeof request,
                .nlmsg_type = TCPDIAG_GETSOCK,
                .nlmsg_flags = NLM_F_REQUEST | NLM_F_DUMP},
               {.idiag_ext = 1 << (INET_DIAG_INFO - 1), .idiag_states = 1 << TCP_ESTABLISHED}};
  if (send(netlink, &request, sizeof request, 0) < 0) return false;
  struct nlmsghdr reply[REPLY_BYTES / sizeof(struct nlmsghdr)];
  for (ssize_t size; (size = recv(netlink, reply, sizeof reply, MSG_DONTWAIT)) > 0;) {
    for (struct nlmsghdr *header = reply; NLMSG_OK(header, size);
         header = NLMSG_NEXT(header, size)) {
      if (header->nlmsg_type == NLMSG_DONE || header->nlmsg_type == NLMSG_ERROR) {
        errno = -*(int *)NLMSG_DATA(header);
        return errno == 0;
      }
      add_socket(survey, header);
    }
  }
  return false;
}

static void survey_round_trips(struct tcp_probe *self, struct host *host, int64_t now_ns) {
  /* The kernel keeps these times in ticks of up to 10 ms. */
  struct survey survey = {.window_ms = (now_ns - self->surveyed_ns) / NS_PER_MS + 10};
  int64_t cpu_ns = clock_ns(CLOCK_THREAD_CPUTIME_ID);
  int netlink = socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC, NETLINK_SOCK_DIAG);
  self->surveys = netlink >= 0 && list_sockets(netlink, &survey);
  if (!self->surveys) problems_add(&host->problems, "tcp", "round-trip times", strerror(errno));
  if (netlink >= 0) close(netlink);
  int64_t gap_ns = (clock_ns(CLOCK_THREAD_CPUTIME_ID) - cpu_ns) * SURVEY_COST_FACTOR;
  self->next_survey_ns = now_ns + (gap_ns < LONGEST_SURVEY_GAP_NS ? gap_ns : LONGEST_SURVEY_GAP_NS);
  self->surveyed_ns = now_ns;

  /* Connections within the host would dilute what the network does to the others. */
  struct round_trips *trips = survey.remote.count ? &survey.remote : &survey.local;
  if (!trips->count) return;
  uint64_t mean_us = trips->sum_us / trips->count;
  if (self->rtt_mean.name) log_reading(&host->log, &self->rtt_mean, now_ns, mean_us);
  if (self->rtt_max.name) log_reading(&host->log, &self->rtt_max, now_ns, trips->max_us);
}

/* What follows the next "Tcp:". The first such line has names, the second their values. */
static char *after_label(char *text) {
  char *label = text ? strstr(text, "Tcp:") : NULL;
  return label ? label + strlen("Tcp:") : NULL;
}

static void read_tcp(struct probe *probe, struct host *host) {
  struct tcp_probe *self = (struct tcp_probe *)probe;
  const char *numbers = after_label(after_label(file_read(host, self->file)));
  if (!numbers) return;
  file_succeeded(self->file);
  int64_t now_ns = host_now_ns(host);
  uint64_t value, sent = 0;
  for (int i = 0; i < MAX_COLUMNS && parse_number(&numbers, &value); i++) {
    if (self->columns[i].name) log_reading(&host->log, &self->columns[i], now_ns, value);
    if (i == self->sent_column) sent = value;
  }
  if (!self->surveyed_ns) {
    self->surveyed_ns = now_ns;
    self->sent_at_survey = sent;
  } else if (self->surveys && sent != self->sent_at_survey && now_ns >= self->next_survey_ns) {
    self->sent_at_survey = sent;
    survey_round_trips(self, host, now_ns);
  }
}

static bool select_channel(struct host *host, struct channel *channel, const char *name) {
  if (selection_pace(&host->selection, "tcp", name) == PACE_NEVER) return false;
  *channel = (struct channel){.device = "tcp", .name = host_format(host, "%s", name)};
  return true;
}

void find_tcp(struct host *host) {
  const char *path = host_format(host, "%s/proc/net/snmp", host->root);
  if (access(path, F_OK) != 0) return;
  struct tcp_probe *self = host_allocate(host, sizeof *self);
  self->file = file_add(host, path, NULL, "/proc/net/snmp");
  char *names = after_label(file_read(host, self->file));
  if (!names) return;
  names[strcspn(names, "\r\n")] = '\0';
  bool wanted = false;
  char *rest, *name = strtok_r(names, " ", &rest);
  for (int i = 0; name && i < MAX_COLUMNS; i++, name = strtok_r(NULL, " ", &rest)) {
    bool setting = strncmp(name, "Rto", 3) == 0 || strcmp(name, "MaxConn") == 0;
    if (!setting) wanted |= select_channel(host, &self->columns[i], name);
    if (strcmp(name, "OutSegs") == 0) self->sent_column = i;
  }
  /* This machine's sockets say nothing about a tree from elsewhere. */
  if (file_is_live(self->file)) {
    self->surveys |= select_channel(host, &self->rtt_mean, "rtt_mean");
    self->surveys |= select_channel(host, &self->rtt_max, "rtt_max");
  }
  if (wanted || self->surveys) host_add_probe(host, &self->probe, read_tcp, PACE_FAST);
}
