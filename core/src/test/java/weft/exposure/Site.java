package weft.exposure;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * A synthetic month of a machine with eight partitions. Congestion strikes the hosts of any
 * partition, so every job meets as much of it as the aggressor does.
 */
public final class Site {
  private static final int HOUR = 3600;
  private static final int END = 30 * 24 * HOUR;
  private static final int PARTITIONS = 8;
  private static final int HOSTS = 4;

  private final Random random;
  private final Rows rows = new Rows();
  private final List<int[]> aggressions = new ArrayList<>();
  private int jobs;

  private Site(long seed) {
    random = new Random(seed);
  }

  /**
   * Plants an aggressor.
   *
   * @param burstsPerHour that the aggressor causes; a tenth as many, and one storm, have no cause
   * @param shadowing the share of the aggressor's jobs beside which "shadow" runs
   */
  public static Rows month(long seed, String aggressor, double burstsPerHour, double shadowing) {
    Site site = new Site(seed);
    IntStream.range(1, PARTITIONS).forEach(partition -> site.fill(partition, aggressor));
    for (int[] run : site.aggressions) {
      site.bursts(run[0], run[1], burstsPerHour);
      if (site.random.nextDouble() < shadowing) {
        site.job("shadow", 0, run[0], run[1]);
      }
    }
    site.bursts(0, END, 0.2);
    site.bursts(END / 2, END / 2 + 2 * HOUR, 100);
    for (int job = 0; job < 4; job++) {
      site.job("unlucky", 0, END / 2 + job * HOUR / 2, END / 2 + (job + 1) * HOUR / 2);
    }
    return site.rows;
  }

  /** Jobs of a kind whose run times vary by chance, and by {@code slowdown} if they meet events. */
  static Rows likeJobs(long seed, double sigma, double slowdown) {
    Random random = new Random(seed);
    Rows rows = new Rows();
    for (int job = 0; job < 1200; job++) {
      int size = 1 + job % 3;
      List<String> hosts = IntStream.range(0, size).mapToObj(n -> "n" + n).toList();
      long start = job * 100L * HOUR;
      long run = (long) (size * HOUR * Math.exp(sigma * random.nextGaussian()));
      // Events come at a steady rate, larger jobs meet more, and the first one may slow the job.
      long first = (long) (-2 * HOUR * Math.log(1 - random.nextDouble()));
      rows.event(start + first, "n0", null);
      run = first < run ? (long) (run * slowdown) : run;
      rows.job("j" + job, "app", start, start + run, hosts);
    }
    return rows;
  }

  private void fill(int partition, String aggressor) {
    for (int time = pause(HOUR / 4); time < END; ) {
      int end = time + HOUR / 2 + pause(2 * HOUR);
      int draw = random.nextInt(100);
      String app =
          draw < 5 ? aggressor : draw < 15 ? "rare" + random.nextInt(30) : "app" + draw % 6;
      job(app, partition, time, end);
      if (draw < 5) {
        aggressions.add(new int[] {time, end});
      }
      time = end + pause(HOUR / 4);
    }
  }

  private void job(String app, int partition, int start, int end) {
    List<String> hosts = IntStream.range(0, HOSTS).mapToObj(n -> host(partition, n)).toList();
    rows.job(String.valueOf(++jobs), app, start, end, hosts);
  }

  private void bursts(int from, int to, double perHour) {
    for (long time = from; perHour > 0 && (time += pause(HOUR / perHour)) < to; ) {
      for (int line = pause(3); line >= 0; line--) {
        rows.event(time + pause(30), host(random.nextInt(PARTITIONS), random.nextInt(HOSTS)), null);
      }
    }
  }

  private int pause(double mean) {
    return (int) (-mean * Math.log(1 - random.nextDouble()));
  }

  private static String host(int partition, int number) {
    return "c" + partition + "-0c0s0n" + number;
  }
}
