package weft.campaign;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import weft.scenario.Pattern;

/** The applications and users of a campaign, and the jobs that they submit. */
final class Workload {
  /** Dealt out at random, so that a name says nothing of its application. */
  private static final List<String> NAMES =
      List.of(
          "alder", "aspen", "beech", "birch", "cedar", "cypress", "elm", "fir", "hazel", "holly",
          "juniper", "larch", "linden", "maple", "oak", "pine", "poplar", "rowan", "spruce", "yew");

  private static final List<Pattern> PATTERNS =
      List.of(Pattern.STENCIL, Pattern.ALL_TO_ALL, Pattern.ALLREDUCE, Pattern.PAIRS);
  private static final List<Integer> PARTS_OF_THE_MACHINE = List.of(53, 26, 26, 13);
  private static final List<Double> SCALES = List.of(0.5, 1.0, 1.0, 2.0);
  private static final long FIRST_ID = 100_001;
  private static final long HOUR_S = 3600;
  private static final int LAST_MINUTE_JOBS = 8;

  /** How far submissions swing about their mean between night and afternoon. */
  private static final double DAILY_SWING = 0.5;

  private record User(String name, List<App> apps, double intensity) {}

  private final Plan plan;
  private final List<App> apps = new ArrayList<>();
  private final List<User> users = new ArrayList<>();

  Workload(Plan plan) {
    this.plan = plan;
    Chance chance = plan.chance("apps");
    for (String name : chance.shuffled(NAMES).subList(0, plan.apps())) {
      apps.add(apps.isEmpty() ? aggressive(name, chance) : ordinary(name, chance));
    }
    List<App> dealt = chance.shuffled(apps);
    for (int user = 0; user < plan.users(); user++) {
      List<App> own = new ArrayList<>(List.of(chance.oneOf(apps)));
      for (int app = user % apps.size(); app < apps.size(); app += plan.users()) {
        own.add(dealt.get(app));
      }
      String name = String.format(Locale.ROOT, "user%02d", user + 1);
      users.add(new User(name, own, chance.factor(0.15)));
    }
  }

  App aggressor() {
    return apps.get(0);
  }

  /** In the order of time. The last few come too late for the scheduler to see. */
  List<Submission> submissions() {
    Chance chance = plan.chance("jobs");
    double meanGapS = meanNodeSeconds() / (plan.load() * plan.computeHosts().size());
    List<Submission> jobs = new ArrayList<>();
    double timeS = plan.startS();
    while ((timeS += chance.exponential(meanGapS / (1 + DAILY_SWING))) < plan.endS()) {
      double swing = -DAILY_SWING * StrictMath.cos(2 * Math.PI * (timeS - 3 * HOUR_S) / Plan.DAY_S);
      if (chance.happens((1 + swing) / (1 + DAILY_SWING))) {
        jobs.add(submit(FIRST_ID + jobs.size(), (long) timeS, chance));
      }
    }
    for (int late = 0; late < LAST_MINUTE_JOBS; late++) {
      jobs.add(submit(FIRST_ID + jobs.size(), plan.endS(), chance));
    }
    return jobs;
  }

  private App ordinary(String name, Chance chance) {
    return app(name, chance.oneOf(PATTERNS), chance.between(0.05, 0.3), chance);
  }

  /** Either far partners at nearly the link's rate, or many senders to one receiver. */
  private App aggressive(String name, Chance chance) {
    return app(
        name,
        chance.oneOf(List.of(Pattern.PAIRS, Pattern.INCAST)),
        chance.between(0.75, 0.95),
        chance);
  }

  private App app(String name, Pattern pattern, double intensity, Chance chance) {
    double share = (double) plan.computeHosts().size() / chance.oneOf(PARTS_OF_THE_MACHINE);
    int nodes = Integer.highestOneBit(Math.max(4, (int) Math.round(share)));
    return new App(
        name, pattern, nodes, chance.between(0.5, 3) * HOUR_S, intensity, chance.between(0.2, 0.5));
  }

  private Submission submit(long id, long timeS, Chance chance) {
    User user = chance.oneOf(users);
    App app = chance.oneOf(user.apps);
    double scale = chance.oneOf(SCALES);
    double usualS = runTimeS(app, scale);
    String outcome =
        chance.happens(0.92) ? "COMPLETED" : chance.oneOf(List.of("FAILED", "CANCELLED"));
    double done = outcome.equals("COMPLETED") ? chance.factor(0.04) : chance.between(0.01, 0.9);
    return new Submission(
        id,
        user.name,
        app,
        (int) (app.nodes() * scale),
        timeS,
        usualS * done,
        (long) Math.ceil(3 * usualS / HOUR_S) * HOUR_S,
        Math.min(1, app.intensity() * user.intensity * chance.factor(0.25)),
        outcome);
  }

  private double meanNodeSeconds() {
    double sum = 0;
    for (User user : users) {
      for (App app : user.apps) {
        for (double scale : SCALES) {
          sum += app.nodes() * scale * runTimeS(app, scale) / user.apps.size();
        }
      }
    }
    return sum / users.size() / SCALES.size();
  }

  /** Twice the nodes do not halve the time. */
  private static double runTimeS(App app, double scale) {
    return app.runTimeS() / Math.sqrt(scale);
  }
}
