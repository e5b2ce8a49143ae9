package weft.source.cube;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.input.CloseShieldInputStream;
import weft.source.InputFile;

/** One {@code .cubex} archive. It is read twice, since its anchor usually comes last. */
final class CubeFile {
  private static final int MAX_INDEX_BYTES = 1 << 26;
  private static final int GZIP_FIRST_BYTE = 0x1f;

  /** What a reader kept of one node's exclusive values. */
  record Cell<T>(String callpath, String metric, T value) {}

  private final InputFile file;
  private final Anchor anchor;
  private final Map<String, byte[]> indexes;

  private CubeFile(InputFile file, Anchor anchor, Map<String, byte[]> indexes) {
    this.file = file;
    this.anchor = anchor;
    this.indexes = indexes;
  }

  static CubeFile open(InputFile file) throws IOException {
    Anchor anchor = null;
    Map<String, byte[]> indexes = new HashMap<>();
    long indexBytes = 0;
    try (TarArchiveInputStream tar = new TarArchiveInputStream(file.open())) {
      for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
        String name = nameOf(entry);
        if (name.equals("anchor.xml")) {
          anchor = readAnchor(tar);
        } else if (name.endsWith(".index")) {
          indexBytes += entry.getSize();
          if (indexBytes > MAX_INDEX_BYTES) {
            throw new IOException("its indexes take more than 64 MiB");
          }
          indexes.put(FilenameUtils.removeExtension(name), tar.readAllBytes());
        }
      }
    }
    if (anchor == null) {
      throw new IOException("it has no anchor.xml");
    }
    return new CubeFile(file, anchor, indexes);
  }

  private static String nameOf(TarArchiveEntry entry) {
    return entry.getName().substring(entry.getName().lastIndexOf('/') + 1);
  }

  private static Anchor readAnchor(InputStream entry) throws IOException {
    InputStream packed = new BufferedInputStream(CloseShieldInputStream.wrap(entry));
    packed.mark(1);
    boolean gzip = packed.read() == GZIP_FIRST_BYTE;
    packed.reset();
    try (InputStream in = gzip ? new GZIPInputStream(packed) : packed) {
      return Anchor.read(new InputStreamReader(in, StandardCharsets.UTF_8));
    }
  }

  int processes() {
    return anchor.processes();
  }

  /** The metrics that have data, but not one number for each location. */
  List<String> unreadMetrics() {
    return anchor.metrics().stream()
        .filter(m -> indexes.containsKey(m.id()) && ValueType.named(m.type()).isEmpty())
        .map(Anchor.Metric::name)
        .toList();
  }

  /** By metric, and then in the order of its index. {@code keep} gets the locations' values. */
  <T> List<Cell<T>> cells(BiFunction<Anchor.Metric, double[], T> keep) throws IOException {
    Map<String, Anchor.Metric> unread = new HashMap<>();
    anchor.metrics().forEach(metric -> unread.put(metric.id() + ".data", metric));
    Map<Anchor.Metric, List<Cell<T>>> read = new HashMap<>();
    try (TarArchiveInputStream tar = new TarArchiveInputStream(file.open())) {
      for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
        Anchor.Metric metric = unread.remove(nameOf(entry));
        if (metric != null) {
          read.put(metric, cells(metric, tar, keep));
        }
      }
    }
    List<Cell<T>> cells = new ArrayList<>();
    for (Anchor.Metric metric : anchor.metrics()) {
      if (read.containsKey(metric) != indexes.containsKey(metric.id())) {
        throw new IOException("it lacks the data or the index of " + metric.name());
      }
      cells.addAll(read.getOrDefault(metric, List.of()));
    }
    return cells;
  }

  private <T> List<Cell<T>> cells(
      Anchor.Metric metric, InputStream in, BiFunction<Anchor.Metric, double[], T> keep)
      throws IOException {
    byte[] index = indexes.get(metric.id());
    Optional<ValueType> type = ValueType.named(metric.type());
    if (index == null || type.isEmpty()) {
      return List.of();
    }
    MetricData data = new MetricData(anchor, metric, type.get(), index);
    Map<Integer, Cell<T>> byNode = new HashMap<>();
    data.read(
        in,
        (row, node) ->
            byNode.put(
                node,
                new Cell<>(anchor.tree().callpath(node), metric.name(), keep.apply(metric, row))));
    List<Cell<T>> cells = new ArrayList<>();
    for (int node : data.nodes()) {
      cells.add(byNode.get(node));
    }
    return cells;
  }
}
