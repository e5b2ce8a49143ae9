package weft.cli;

import java.io.PrintWriter;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;
import weft.cli.output.TerminalText;
import weft.monitor.Monitor;
import weft.prometheus.SeriesTable;

@Command(
    name = "monitor",
    header = "Serve Prometheus metrics of jobs while they run.",
    description = {
      "Example: weft monitor --listen 127.0.0.1:9733 job.weft",
      "",
      "Serves time, calls and bytes by run, host and call, each host's I/O share of time, and"
          + " adapter rates at /metrics, until it is interrupted. Runs that have ended are served"
          + " with their final totals. examples/monitoring has a scrape configuration and a Grafana"
          + " dashboard."
    })
final class MonitorCommand implements Runnable {
  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "RUN",
      arity = "0..*",
      defaultValue = ".",
      description =
          "A run, a raw folder of weft-exec, or a folder of them. It need not exist yet. Default:"
              + " the current folder.")
  private List<Path> runs;

  @Option(
      names = "--listen",
      paramLabel = "HOST:PORT",
      defaultValue = "127.0.0.1:9733",
      converter = Address.class,
      description = "Port 0 is any free one. Default: ${DEFAULT-VALUE}.")
  private InetSocketAddress address;

  @Option(
      names = "--max-series",
      paramLabel = "N",
      defaultValue = "20000",
      description = "Past this, series are folded into ones labelled (other). Default: 20000.")
  private int maxSeries;

  @Override
  public void run() {
    if (maxSeries < SeriesTable.LEAST_LIMIT) {
      throw new ParameterException(
          spec.commandLine(), "--max-series must be at least " + SeriesTable.LEAST_LIMIT);
    }
    PrintWriter err = spec.commandLine().getErr();
    try (Monitor monitor =
        new Monitor(runs, address, maxSeries, warning -> Remarks.warn(err, warning))) {
      String host = address.getHostString();
      err.printf(
          "weft: serving http://%s:%d/metrics%n",
          host.contains(":") ? "[" + host + "]" : host, monitor.port());
      if (!address.getAddress().isLoopbackAddress()) {
        Remarks.warn(err, "anyone who can reach this address can read the metrics");
      }
      runs.stream()
          .filter(Files::notExists)
          .forEach(run -> err.println("weft: waiting for " + TerminalText.plain(run.toString())));
      new CountDownLatch(1).await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** {@code HOST:PORT}, {@code [IPV6]:PORT}, or a port alone for the loopback address. */
  static final class Address implements ITypeConverter<InetSocketAddress> {
    private static final Pattern FORM = Pattern.compile("(?:(\\[[^\\]]+\\]|[^:/]+)?:)?(\\d{1,5})");
    private static final int MAX_PORT = 65_535;

    @Override
    public InetSocketAddress convert(String text) {
      Matcher parts = FORM.matcher(text);
      if (!parts.matches() || Integer.parseInt(parts.group(2)) > MAX_PORT) {
        throw new TypeConversionException("'" + text + "' is not an address like 127.0.0.1:9733");
      }
      String host = parts.group(1) == null ? "127.0.0.1" : parts.group(1);
      InetSocketAddress address = new InetSocketAddress(host, Integer.parseInt(parts.group(2)));
      if (address.isUnresolved()) {
        throw new TypeConversionException("no host is named '" + host + "'");
      }
      return address;
    }
  }
}
