package weft.advise;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import weft.ShellWord;
import weft.scenario.Job;
import weft.scenario.Layout;
import weft.scenario.Outcome;
import weft.scenario.Pattern;
import weft.scenario.Scenario;
import weft.scenario.Window;
import weft.units.Human;

/** Paces each I/O client, at rates that should cost several shares of the loss that is allowed. */
record Throttling(double maxIoLoss) implements Remedy {
  private static final double DEEPEST_CUT = 0.6;
  private static final long LARGEST_RPC_BYTES = 4 << 20;
  private static final MathContext PRINTED = new MathContext(3);

  /** A rare request could be stretched to hours for little loss, and so would its trial. */
  private static final double MOST_STRETCH = 4;

  @Override
  public Kind kind() {
    return Kind.THROTTLING;
  }

  @Override
  public Optional<String> obstacle(Scenario scenario) {
    return Optional.empty();
  }

  @Override
  public List<UnaryOperator<Plan>> variants(Scenario scenario, List<Outcome> before) {
    Window window = Window.suiting(scenario);
    double capacity = capacity(scenario);
    return Stream.of(0.0, 0.25, 0.55, 0.85)
        .map(share -> rates(before, share * Math.min(maxIoLoss, DEEPEST_CUT), window, capacity))
        .filter(rates -> !rates.isEmpty())
        .distinct()
        .<UnaryOperator<Plan>>map(rates -> plan -> pace(plan, rates))
        .toList();
  }

  /**
   * What the servers' links carry, in bytes per second. A short window may measure a little more,
   * and would not show the queue that such a rate builds up.
   */
  private static double capacity(Scenario scenario) {
    return Layout.of(scenario).servers().stream()
        .mapToDouble(server -> scenario.fabric().channels().get(server.channel()).bitsPerSecond())
        .map(bits -> bits / Byte.SIZE)
        .sum();
  }

  /** By job name, in bytes per second of a host, rounded as they are printed. */
  private static Map<String, BigDecimal> rates(
      List<Outcome> before, double loss, Window window, double capacity) {
    Map<String, BigDecimal> rates = new HashMap<>();
    for (Outcome outcome : before) {
      Job job = outcome.job();
      if (job.pattern().isIo() && Gain.throughput(outcome) > 0) {
        double bytes = (double) job.sizeBytes() * job.ranksPerNode();
        double throughput = Math.min(Gain.throughput(outcome), capacity) * (1 - loss);
        double cycleNs = 1e9 * bytes * job.nodes() / throughput;
        double busyNs = cycleNs - (job.pattern() == Pattern.CHECKPOINT ? 0 : job.intervalNs());
        double longestNs = Math.max((double) window.durationNs(), MOST_STRETCH * outcome.p99Ns());
        double rate = 1e9 * bytes / Math.min(busyNs, longestNs);
        if (rate >= 2.0 * job.ranksPerNode() && rate < job.bytesPerSecond()) {
          rates.put(job.name(), BigDecimal.valueOf(rate).round(PRINTED));
        }
      }
    }
    return rates;
  }

  private Plan pace(Plan plan, Map<String, BigDecimal> rates) {
    List<String> steps = new ArrayList<>();
    List<String> rules = new ArrayList<>();
    for (Job job : plan.scenario().jobs()) {
      BigDecimal rate = rates.get(job.name());
      if (rate != null) {
        steps.add(
            "limit each client of %s to %sMB/s"
                .formatted(job.name(), rate.movePointLeft(6).stripTrailingZeros().toPlainString()));
        rules.add(rule(job, rate.doubleValue(), rules.size() + 1, plan.scenario()));
      }
    }
    steps.add(
        "on each OSS (untested): lctl set_param ost.OSS.ost_io.nrs_policies="
            + ShellWord.quoted("tbf nid"));
    steps.addAll(rules);
    Scenario paced =
        plan.scenario()
            .withJobs(
                job -> {
                  BigDecimal rate = rates.get(job.name());
                  return rate == null ? job : job.withRate(rate.doubleValue());
                });
    return plan.then(kind(), paced, steps);
  }

  /** TBF counts the RPCs of one client at one server, and each rank has its own server. */
  private static String rule(Job job, double bytesPerSecond, int number, Scenario scenario) {
    long rpcBytes = Math.min(job.sizeBytes(), LARGEST_RPC_BYTES);
    int servers = Math.min(job.ranksPerNode(), scenario.servers().count());
    long rpcs = Math.max(1, Math.round(bytesPerSecond / (double) rpcBytes / servers));
    return ("for RPCs of %s to %s a client, with the NIDs of %s filled in (untested):"
            + " lctl set_param ost.OSS.ost_io.nrs_tbf_rule=%s")
        .formatted(
            Human.bytes((double) rpcBytes),
            Human.count(servers, "server"),
            job.name(),
            ShellWord.quoted("start weft%s nid={NIDS} rate=%s".formatted(number, rpcs)));
  }
}
