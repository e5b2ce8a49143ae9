package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.Proxy;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** {@code weft monitor} on a free port of this JVM. Every scrape checks that no counter fell. */
final class Monitored implements AutoCloseable {
  private static final int PATIENCE_S = 90;

  final StringWriter err = new StringWriter();
  final int port;
  private final Thread thread;
  private Map<String, Double> last = Map.of();

  Monitored(Object... arguments) {
    String[] words =
        Stream.concat(Stream.of("monitor", "--listen=127.0.0.1:0"), Stream.of(arguments))
            .map(String::valueOf)
            .toArray(String[]::new);
    thread = new Thread(() -> Main.run(new PrintWriter(err), new PrintWriter(err), words));
    thread.start();
    await("the address", () -> err.toString().contains("/metrics"));
    port = Integer.parseInt(err.toString().replaceFirst("(?s).*127.0.0.1:(\\d+)/metrics.*", "$1"));
  }

  static void await(String what, BooleanSupplier condition) {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_S);
    while (!condition.getAsBoolean()) {
      assertThat(deadline - System.nanoTime()).as("time left to wait for " + what).isPositive();
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(50));
    }
  }

  static String get(int port, String path) {
    URI uri = URI.create("http://127.0.0.1:" + port + path);
    try (InputStream in = uri.toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String text() {
    return get(port, "/metrics");
  }

  /** Values by series as it is printed, once the monitor has read all there is. */
  Map<String, Double> scrape() {
    Map<String, Double> now = new HashMap<>();
    for (String line : text().lines().filter(line -> !line.startsWith("#")).toList()) {
      int gap = line.lastIndexOf(' ');
      now.put(line.substring(0, gap), Double.valueOf(line.substring(gap + 1)));
    }
    last.forEach(
        (series, before) -> {
          if (series.contains("_total{")) {
            assertThat(now.get(series)).as(series).isGreaterThanOrEqualTo(before);
          }
        });
    last = now;
    return now.get("weft_monitor_behind") == 0 ? now : scrape();
  }

  /** For when a new job takes an old one's name. */
  void expectRestart() {
    last = Map.of();
  }

  /** Scrapes, and adds up the series of a metric whose labels hold all these texts. */
  double sum(String metric, String... labels) {
    return scrape().entrySet().stream()
        .filter(series -> series.getKey().startsWith(metric + "{"))
        .filter(series -> Stream.of(labels).allMatch(series.getKey()::contains))
        .mapToDouble(Map.Entry::getValue)
        .sum();
  }

  @Override
  public void close() {
    thread.interrupt();
    await("the monitor to stop", () -> !thread.isAlive());
  }
}
