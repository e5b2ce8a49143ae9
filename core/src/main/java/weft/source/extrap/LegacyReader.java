package weft.source.extrap;

import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import weft.WeftException;
import weft.source.InputFile;
import weft.source.Statistics;
import weft.source.StudyPoint;
import weft.source.StudySink;

/**
 * Reads the measurements in a binary experiment of Extra-P 3: a sequence of objects, each after the
 * name of its class. Its models are stepped over.
 */
final class LegacyReader {
  static final String MAGIC = "EXTRAP_EXPERIMENT";
  // After the number 1 in the writer's byte order, and the magic's length.
  static final int MAGIC_AT = Short.BYTES + Integer.BYTES;

  private static final String POINT = "ExperimentPoint";
  private static final int MAX_BYTES = 1 << 27;
  private static final int MAX_CALLPATH_CHARS = 1 << 26;

  private final InputFile file;
  private final StudySink sink;
  private final ByteBuffer in;
  private final List<String> parameters = new ArrayList<>();
  private final Map<Long, String> metrics = new HashMap<>();
  private final Map<Long, String> regions = new HashMap<>();
  private final Map<String, Integer> namesakes = new HashMap<>();
  private final Map<Long, String> callpaths = new HashMap<>();
  private final Map<Long, StudyPoint> points = new HashMap<>();
  private long callpathChars;
  private boolean any;

  LegacyReader(InputFile file, StudySink sink) {
    this.file = file;
    this.sink = sink;
    try (InputStream content = file.open()) {
      in = ByteBuffer.wrap(content.readNBytes(MAX_BYTES + 1));
    } catch (IOException e) {
      throw WeftException.cannot("read", file.path(), e);
    }
    if (in.limit() > MAX_BYTES) {
      throw tooLarge();
    }
    in.order(in.get(0) == 1 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
    in.position(MAGIC_AT + MAGIC.length());
  }

  void read() {
    try {
      text(); // the version
      while (in.hasRemaining()) {
        readObject(text());
      }
    } catch (BufferUnderflowException | NoSuchElementException damaged) {
      sink.warn(
          "%s: skipped the rest from byte %d, where it is cut off or damaged"
              .formatted(file.name(), in.position()));
    }
    if (!any) {
      throw new WeftException(file.name() + " is an Extra-P 3 experiment with no readable point");
    }
  }

  private void readObject(String kind) {
    switch (kind) {
      case "Parameter" -> {
        in.getLong();
        parameters.add(text());
      }
      case "Metric" -> {
        long id = in.getLong();
        metrics.put(id, text());
        text(); // the unit
        sink.declareMetric(find(metrics, id));
      }
      case "Region" -> readRegion();
      case "Callpath" -> readCallpath();
      case "Coordinate" -> readCoordinate();
      case POINT -> readPoint();
      default -> skipToPoint();
    }
  }

  /** Regions with one name are numbered, as Extra-P 4 does. */
  private void readRegion() {
    long id = in.getLong();
    String name = text();
    text(); // the source file
    in.getLong(); // its line
    int earlier = namesakes.merge(name, 1, Integer::sum) - 1;
    regions.putIfAbsent(id, earlier == 0 ? name : name + " #" + earlier);
  }

  private void readCallpath() {
    long id = in.getLong();
    String region = find(regions, in.getLong());
    long parent = in.getLong();
    String callpath = parent == -1 ? region : find(callpaths, parent) + "->" + region;
    callpathChars += callpath.length();
    if (callpathChars > MAX_CALLPATH_CHARS) {
      throw tooLarge();
    }
    callpaths.put(id, callpath);
    sink.declareCallpath(callpath);
  }

  private void readCoordinate() {
    long id = in.getLong();
    Map<String, Double> values = new HashMap<>();
    for (long left = in.getLong(); left > 0; left--) {
      values.put(text(), in.getDouble());
    }
    values.values().removeIf(value -> !Double.isFinite(value));
    points.put(
        id, new StudyPoint(parameters, parameters.stream().map(p -> find(values, p)).toList()));
    sink.declarePoint(find(points, id));
  }

  private void readPoint() {
    StudyPoint point = find(points, in.getLong());
    in.getLong(); // the number of samples
    double mean = in.getDouble();
    skipInterval();
    double deviation = in.getDouble();
    double median = in.getDouble();
    skipInterval();
    Statistics statistics = new Statistics(mean, median, in.getDouble(), in.getDouble(), deviation);
    String metric = find(metrics, in.getLong());
    String callpath = find(callpaths, in.getLong());
    if (!Double.isFinite(mean)) {
      throw new NoSuchElementException();
    }
    sink.add(point, callpath, metric, statistics);
    any = true;
  }

  private void skipInterval() {
    in.getDouble();
    in.getDouble();
  }

  /** Models and their generators have no length, and differ between releases. */
  private void skipToPoint() {
    ByteBuffer marker = ByteBuffer.allocate(Integer.BYTES + POINT.length()).order(in.order());
    marker.putInt(POINT.length()).put(POINT.getBytes(StandardCharsets.US_ASCII)).flip();
    int at = in.position();
    while (at + marker.limit() <= in.limit() && !in.slice(at, marker.limit()).equals(marker)) {
      at++;
    }
    in.position(at + marker.limit() <= in.limit() ? at : in.limit());
  }

  private String text() {
    int length = in.getInt();
    if (length < 0 || length > in.remaining()) {
      throw new BufferUnderflowException();
    }
    in.position(in.position() + length);
    return new String(in.array(), in.position() - length, length, StandardCharsets.UTF_8);
  }

  private static <K, V> V find(Map<K, V> known, K key) {
    return Optional.ofNullable(known.get(key)).orElseThrow();
  }

  private WeftException tooLarge() {
    return new WeftException(
        file.name() + " is too large for an Extra-P 3 experiment; save it again with Extra-P 4");
  }
}
