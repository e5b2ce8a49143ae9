package weft.predict.congestion;

import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The share of the ended jobs that met an event, by kind of job. A kind with few jobs leans on the
 * next wider one. All are NaN until a job has ended.
 */
final class History {
  private static final long ALL = 0;

  private final Object2IntOpenHashMap<String> codes = new Object2IntOpenHashMap<>();
  private final Averages machine = new Averages();
  private final Averages byApp = new Averages();
  private final Averages byUser = new Averages();
  private final Averages byAppAndUser = new Averages();
  private final Averages byAppAndSize = new Averages();
  private final Averages hoursByAppAndSize = new Averages();
  private final Averages hoursByUser = new Averages();

  void add(Request job, double hours, boolean met) {
    int yes = met ? 1 : 0;
    machine.add(ALL, yes);
    byApp.add(code(job.app()), yes);
    byUser.add(code(job.user()), yes);
    byAppAndUser.add(withApp(job, code(job.user())), yes);
    byAppAndSize.add(withApp(job, job.nodes()), yes);
    hoursByAppAndSize.add(withApp(job, job.nodes()), hours);
    hoursByUser.add(code(job.user()), hours);
  }

  float ofMachine() {
    return machine.mean(ALL);
  }

  float ofApp(Request job) {
    return byApp.mean(code(job.app()), ofMachine());
  }

  float ofUser(Request job) {
    return byUser.mean(code(job.user()), ofMachine());
  }

  float ofAppAndUser(Request job) {
    return byAppAndUser.mean(withApp(job, code(job.user())), ofApp(job));
  }

  float ofAppAndSize(Request job) {
    return byAppAndSize.mean(withApp(job, job.nodes()), ofApp(job));
  }

  /** How long like jobs ran or, if there were none, the user's. */
  float usualHours(Request job) {
    float hours = hoursByAppAndSize.mean(withApp(job, job.nodes()));
    return Float.isNaN(hours) ? hoursByUser.mean(code(job.user())) : hours;
  }

  private long withApp(Request job, int other) {
    return (long) code(job.app()) << Integer.SIZE | other;
  }

  private int code(@Nullable String name) {
    return codes.computeIfAbsent(Objects.requireNonNullElse(name, ""), unseen -> codes.size());
  }
}
