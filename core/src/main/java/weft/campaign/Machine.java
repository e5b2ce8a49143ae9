package weft.campaign;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import weft.fabric.Channel;
import weft.fabric.Fabric;
import weft.fabric.Terminal;

/**
 * Schedules the jobs and runs them. Between one start or end and the next, the load on the fabric
 * is constant, and with it each job's pace and each port's rate of events.
 */
final class Machine {
  /** Smaller jobs may pass one that does not fit, until it has waited this long. */
  private static final long PATIENCE_S = 4 * 3600;

  /** The mean time between events of a port that is offered twice what it carries. */
  private static final double CONGESTION_GAP_S = 1800;

  /** Beyond this load the fabric also throttles senders. */
  private static final double THROTTLE_LOAD = 1.5;

  private static final double THROTTLE_GAP_S = 3600;

  private static final class Running {
    final Submission job;
    final long startS;
    final int[] hosts;
    final List<Terminal> ranks;
    final Traffic traffic;
    double leftS;
    double slowdown = 1;

    Running(Submission job, long startS, int[] hosts, List<Terminal> ranks, Traffic traffic) {
      this.job = job;
      this.startS = startS;
      this.hosts = hosts;
      this.ranks = ranks;
      this.traffic = traffic;
      leftS = job.workS();
    }

    long dueS(long nowS) {
      return Math.min(startS + job.limitS(), nowS + 1 + (long) (leftS * slowdown));
    }
  }

  private final Plan plan;
  private final Fabric fabric;
  private final Chance chance;
  private final Load load;
  private final BitSet free = new BitSet();
  private final Set<Submission> queue = new LinkedHashSet<>();
  private final List<Running> running = new ArrayList<>();
  private final List<Account> accounts = new ArrayList<>();
  private final List<Event> events = new ArrayList<>();
  private long nowS;

  Machine(Plan plan, List<Submission> submissions) {
    this.plan = plan;
    fabric = plan.fabric();
    chance = plan.chance("machine");
    load = new Load(fabric);
    free.set(0, plan.computeHosts().size());
    nowS = plan.startS();
    for (Submission job : submissions) {
      runUntil(job.submitS());
      queue.add(job);
      schedule();
    }
    runUntil(plan.endS());
    running.forEach(
        job -> accounts.add(new Account(job.job, job.startS, null, "RUNNING", hosts(job))));
    queue.forEach(job -> accounts.add(new Account(job, null, null, "PENDING", List.of())));
    accounts.sort(Comparator.comparingLong(account -> account.job().id()));
  }

  List<Account> accounts() {
    return accounts;
  }

  List<Event> events() {
    return events;
  }

  private void runUntil(long timeS) {
    while (nowS < timeS) {
      for (Running job : running) {
        job.slowdown = 1 + job.job.app().communicating() * (load.stretch(job.traffic) - 1);
      }
      long nextS = running.stream().mapToLong(job -> job.dueS(nowS)).reduce(timeS, Math::min);
      logCongestion(nextS);
      for (Running job : running) {
        job.leftS -= (nextS - nowS) / job.slowdown;
      }
      nowS = nextS;
      for (Running job : List.copyOf(running)) {
        if (job.leftS <= 0 || nowS >= job.startS + job.job.limitS()) {
          end(job);
        }
      }
      schedule();
    }
  }

  private void schedule() {
    for (Iterator<Submission> jobs = queue.iterator(); jobs.hasNext() && nowS < plan.endS(); ) {
      Submission job = jobs.next();
      if (job.nodes() <= free.cardinality()) {
        jobs.remove();
        start(job);
      } else if (nowS - job.submitS() > PATIENCE_S) {
        return;
      }
    }
  }

  /** On the first free hosts, so that jobs come to be scattered as the machine fills. */
  private void start(Submission job) {
    int[] hosts = free.stream().limit(job.nodes()).toArray();
    List<Terminal> ranks = new ArrayList<>();
    for (int host : hosts) {
      free.clear(host);
      ranks.add(fabric.terminal(fabric.hosts().get(host)));
    }
    Traffic traffic = Traffic.of(fabric, job, ranks, chance);
    load.add(traffic);
    running.add(new Running(job, nowS, hosts, ranks, traffic));
  }

  private void end(Running job) {
    running.remove(job);
    load.remove(job.traffic);
    for (int host : job.hosts) {
      free.set(host);
    }
    String state = job.leftS <= 0 ? job.job.outcome() : "TIMEOUT";
    accounts.add(new Account(job.job, job.startS, nowS, state, hosts(job)));
  }

  private void logCongestion(long untilS) {
    for (int channel : load.overloaded()) {
      double offered = load.of(channel);
      for (long timeS : moments(CONGESTION_GAP_S / (offered - 1), untilS)) {
        events.add(Faults.congestion(timeS, fabric.channels().get(channel)));
      }
      if (offered > THROTTLE_LOAD) {
        for (long timeS : moments(THROTTLE_GAP_S / (offered - THROTTLE_LOAD), untilS)) {
          events.add(Faults.throttle(timeS, sender(channel)));
        }
      }
    }
  }

  private List<Long> moments(double meanGapS, long untilS) {
    List<Long> moments = new ArrayList<>();
    double timeS = nowS;
    while ((timeS += chance.exponential(meanGapS)) < untilS) {
      moments.add((long) timeS);
    }
    return moments;
  }

  /** The adapter of some host of a job, drawn by the jobs' shares of the channel. */
  private Channel sender(int channel) {
    double drawn = chance.between(0, load.of(channel));
    Iterator<Running> jobs = running.iterator();
    Running job;
    do {
      job = jobs.next();
      drawn -= job.traffic.share(channel);
    } while (drawn >= 0 && jobs.hasNext());
    return fabric.channels().get(chance.oneOf(job.ranks).channel());
  }

  private static List<String> hosts(Running job) {
    return job.ranks.stream().map(Terminal::host).toList();
  }
}
