package weft.catalog;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import weft.catalog.Signal.Form;

/** The derived signals. Thresholds are those of HPE's guide to the Cassini counters. */
public final class Signals {
  /** The gauge that tells a Slingshot adapter's generation. */
  public static final String CASSINI_VERSION = "cassini_version";

  private static final int TRAFFIC_CLASSES = 8;
  private static final double PAUSE_LIMIT = 0.10;
  private static final double BLOCKED_LIMIT = 0.01;
  // The guide says "more than a few", and counts its example of 3.6 as too many.
  private static final double CYCLES_PER_PACKET_LIMIT = 3;

  private static final List<Signal> ALL = new ArrayList<>();

  static {
    throughput();
    congestion();
    pcie();
    matching();
    losses();
    host();
  }

  private Signals() {}

  /** The signals of a device with these counters, each by the first formula that fits. */
  public static List<Signal> of(Set<String> counters) {
    Map<String, Signal> found = new LinkedHashMap<>();
    for (Signal signal : ALL) {
      if (!Collections.disjoint(signal.counters(), counters) && hasDivisor(signal, counters)) {
        found.putIfAbsent(signal.name(), signal);
      }
    }
    return List.copyOf(found.values());
  }

  /** Whether a signal's value, times the length of the run, is a time. */
  public static boolean isShareOfTime(String name) {
    return ALL.stream()
        .anyMatch(
            signal ->
                signal.name().equals(name)
                    && (signal.form() == Form.TIME_SHARE
                        || signal.divisors().contains("job_active_ns")));
  }

  /** Cycles per second of a Slingshot adapter. */
  public static double clockHz(long cassiniVersion) {
    return cassiniVersion >= 2 ? 1.1e9 : 1.0e9;
  }

  /** The share of PCIe bandwidth that is lost when each packet waits for so many cycles. */
  public static double pcieLoss(double blockedCyclesPerPacket, long cassiniVersion) {
    double cyclesToSend = cassiniVersion >= 2 ? 8 : 16;
    return blockedCyclesPerPacket / (cyclesToSend + blockedCyclesPerPacket);
  }

  /** A share of a whole needs some other part of that whole, or it would always be 1. */
  private static boolean hasDivisor(Signal signal, Set<String> counters) {
    return signal.form() != Form.RATIO
        || signal.divisors().stream()
            .anyMatch(name -> counters.contains(name) && !signal.counters().contains(name));
  }

  private static void throughput() {
    fromAnyOf(
        rate("tx_throughput", Unit.BYTES, "Bytes sent on the wire, by all processes"),
        "hni_sts_tx_ok_octets",
        "port_xmit_data_64",
        "port_xmit_data",
        "tx_bytes");
    fromAnyOf(
        rate("rx_throughput", Unit.BYTES, "Bytes received from the wire, by all processes"),
        "hni_sts_rx_ok_octets",
        "port_rcv_data_64",
        "port_rcv_data",
        "rx_bytes");
  }

  private static void congestion() {
    for (int i = 0; i < TRAFFIC_CLASSES; i++) {
      ALL.add(
          timeShare("tx_pause_share_" + i, "Share of time the switch paused sending in class " + i)
              .from("hni_tx_paused_" + i)
              .above(PAUSE_LIMIT, "The fabric is holding senders back, enough to slow a job."));
      ALL.add(
          timeShare("rx_pause_share_" + i, "Share of time the node paused the switch in class " + i)
              .from("hni_rx_paused_" + i)
              .above(PAUSE_LIMIT, "The node takes data in more slowly than it arrives."));
    }
    ALL.add(
        rate("transmit_wait", Unit.TICKS, "Ticks in which the port had data and could not send")
            .from("port_xmit_wait"));
    ALL.add(
        rate("congestion_notices", Unit.PACKETS, "RoCE congestion notices that reached this sender")
            .from("rp_cnp_handled", "rp_cnp_ignored"));
    ALL.add(
        rate("incast_refusals", Unit.PACKETS, "Requests refused by targets with too many senders")
            .from("pct_no_trs_nacks", "pct_no_tct_nacks"));
  }

  private static void pcie() {
    ALL.add(
        ratio(
                "pcie_blocked_cycles_per_packet",
                Unit.CYCLES_PER_PACKET,
                "Cycles a PCIe write waited for the host",
                "parbs_tarb_pi_posted_pkts")
            .from("parbs_tarb_pi_posted_blocked_cnt")
            .above(
                CYCLES_PER_PACKET_LIMIT,
                "The host is slow to accept data, so it probably causes congestion."));
    ALL.add(
        timeShare("pcie_blocked_share", "Share of time PCIe writes waited for the host")
            .from("parbs_tarb_pi_posted_blocked_cnt")
            .above(BLOCKED_LIMIT, "The path to the host's memory limits what the node receives."));
    ALL.add(
        ratio(
                "pcie_read_blocked_cycles_per_packet",
                Unit.CYCLES_PER_PACKET,
                "Cycles a PCIe read waited for the host",
                "parbs_tarb_pi_non_posted_pkts")
            .from("parbs_tarb_pi_non_posted_blocked_cnt")
            .above(CYCLES_PER_PACKET_LIMIT, "The host is slow to supply the data that it sends."));
  }

  private static void matching() {
    ALL.add(
        ratio(
                "unexpected_message_share",
                Unit.FRACTION,
                "Share of messages that arrived before their receive was posted",
                "lpe_net_match_overflow_0",
                "lpe_net_match_priority_0",
                "lpe_net_match_request_0")
            .from("lpe_net_match_overflow_0"));
    ALL.add(
        ratio(
                "rendezvous_offload_share",
                Unit.FRACTION,
                "Share of large messages that the adapter fetched without the CPU",
                "lpe_rndzv_puts_0")
            .from("lpe_rndzv_puts_offloaded_0"));
    ALL.add(
        ratio(
                "translation_miss_share",
                Unit.FRACTION,
                "Share of address translations not in the adapter's cache; huge pages lower it",
                "atu_cache_miss_0",
                "atu_cache_hit_base_page_size_0",
                "atu_cache_hit_derivative1_page_size_0",
                "atu_cache_hit_derivative2_page_size_0")
            .from("atu_cache_miss_0"));
  }

  private static void losses() {
    Signal retries = rate("retries", Unit.COUNT, "Times the adapter had to send again");
    fromAnyOf(retries, "pct_retry_srb_requests", "rh:nacks", "retrans_pkts", "RcResend");
    ALL.add(
        retries.from(
            "packet_seq_err", "implied_nak_seq_err", "local_ack_timeout_err", "roce_adp_retrans"));

    // The retry handler and the adapter count the same timeouts.
    Signal timeouts =
        rate("timeouts", Unit.COUNT, "Packets and connections that got no answer in time")
            .above(0, "A healthy fabric has next to none: packets are being lost.");
    ALL.add(timeouts.from("rh:sct_timeouts", "rh:spt_timeouts"));
    ALL.add(timeouts.from("pct_sct_timeouts", "pct_spt_timeouts"));

    Signal errors =
        rate("link_errors", Unit.COUNT, "Errors on the link that were not corrected")
            .above(0, "If they keep growing, have the cable and the port checked.");
    ALL.add(errors.from("hni_pcs_uncorrected_cw"));
    ALL.add(
        errors.from(
            "symbol_error",
            "port_rcv_errors",
            "link_error_recovery",
            "link_downed",
            "local_link_integrity_errors",
            "excessive_buffer_overrun_errors"));
    ALL.add(errors.from("rx_errors", "tx_errors"));
    ALL.add(
        rate("link_replays", Unit.COUNT, "Times either end of the link repeated what it had sent")
            .from("hni_llr_tx_replay_event", "hni_llr_rx_replay_event"));
  }

  private static void host() {
    ALL.add(
        ratio(
                "tcp_retransmit_share",
                Unit.FRACTION,
                "TCP segments sent again, for each one sent for the first time",
                "OutSegs")
            .from("RetransSegs"));
    ALL.add(
        signal("tcp_rtt", Form.LEVEL, Unit.SECONDS, "Round-trip time of busy TCP connections")
            .from("rtt_mean"));
    fromAnyOf(
        rate("lustre_read_throughput", Unit.BYTES, "Bytes read from Lustre"),
        "read_bytes",
        "osc:read_bytes");
    fromAnyOf(
        rate("lustre_write_throughput", Unit.BYTES, "Bytes written to Lustre"),
        "write_bytes",
        "osc:write_bytes");
    ALL.add(
        rate("lustre_metadata_operations", Unit.COUNT, "Operations on names and attributes")
            .from(
                "open", "close", "getattr", "setattr", "readdir", "mknod", "unlink", "mkdir",
                "rmdir", "rename"));
    ALL.add(
        ratio(
                "lustre_request_wait",
                Unit.SECONDS,
                "Time a storage target took to answer a request",
                "osc:req_waittime")
            .from("osc:req_waittime_time"));
    ALL.add(
        timeShare("cpu_pressure_share", "Share of time some task waited for a CPU")
            .from("pressure_some"));
    ALL.add(
        ratio(
                "job_cpu_wait_share",
                Unit.FRACTION,
                "Share of time the job's processes waited for a CPU",
                "job_active_ns")
            .from("job_run_wait_ns"));
  }

  private static void fromAnyOf(Signal signal, String... counters) {
    for (String counter : counters) {
      ALL.add(signal.from(counter));
    }
  }

  private static Signal rate(String name, Unit unit, String meaning) {
    return signal(name, Form.RATE, unit, meaning);
  }

  private static Signal timeShare(String name, String meaning) {
    return signal(name, Form.TIME_SHARE, Unit.FRACTION, meaning);
  }

  private static Signal ratio(String name, Unit unit, String meaning, String... divisors) {
    return new Signal(name, Form.RATIO, unit, List.of(), List.of(divisors), meaning, null);
  }

  private static Signal signal(String name, Form form, Unit unit, String meaning) {
    return new Signal(name, form, unit, List.of(), List.of(), meaning, null);
  }
}
