package weft.source.otf2;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import weft.merge.Merger;
import weft.source.InputFile;
import weft.source.ReadRows;
import weft.source.Source;

/**
 * A synthetic trace with a tick a nanosecond. Rank r is location r; communicator 0 is the world.
 */
final class TestTrace {
  static final long START_NS = 1_700_000_000_000_000_000L;

  final TestFile definitions;
  private final ByteOrder order;
  private final Map<Integer, TestFile> events = new TreeMap<>();
  private final Map<Integer, TestFile> own = new TreeMap<>();
  private final Map<String, Integer> regions = new HashMap<>();
  private int strings;

  TestTrace(int ranks) {
    this(ranks, ByteOrder.LITTLE_ENDIAN);
  }

  TestTrace(int ranks, ByteOrder order) {
    this.order = order;
    definitions = new TestFile(order);
    definitions.record(5, 1_000_000_000, 0, 0, START_NS);
    definitions.record(12, 0, string("n1"), string("node"), -1);
    for (int rank = 0; rank < ranks; rank++) {
      definitions.record(13, rank, -1, (byte) 1, 0, -1);
      thread(rank, rank);
    }
    int[] all = IntStream.range(0, ranks).toArray();
    group(1000, 4, all);
    group(0, 5, all);
    definitions.record(22, 0, -1, 0, -1, 0);
  }

  int string(String text) {
    definitions.record(10, strings, text);
    return strings++;
  }

  int region(String name) {
    return regions.computeIfAbsent(
        name,
        key -> {
          int id = string(name);
          boolean own = name.equals("solve");
          byte paradigm = (byte) (own ? 2 : name.startsWith("MPI_") ? 4 : 22);
          int file = own ? string("/src/jacobi.c") : -1;
          definitions.record(
              15, id, id, -1, (byte) 0, file, own ? 30 : 0, 0, id, (byte) 1, paradigm, 0);
          return id;
        });
  }

  void group(int id, int type, int... members) {
    List<Object> fields = new ArrayList<>(List.of(id, -1, (byte) 0, members.length));
    Arrays.stream(members).forEach(fields::add);
    fields.addAll(List.of((byte) type, (byte) 4, 0));
    definitions.record(18, fields.toArray());
  }

  TestFile thread(int location, int rank) {
    definitions.record(14, location, -1, (byte) 1, 1, rank);
    own(location);
    return events(location);
  }

  TestFile events(int location) {
    return events.computeIfAbsent(location, key -> new TestFile(order));
  }

  TestFile own(int location) {
    return own.computeIfAbsent(location, key -> new TestFile(order));
  }

  /** Gives the anchor file. */
  Path write(Path folder) throws IOException {
    Path locations = Files.createDirectories(folder.resolve("traces"));
    definitions.write(folder.resolve("traces.def"));
    for (int location : events.keySet()) {
      events(location).write(locations.resolve(location + ".evt"));
      own(location).write(locations.resolve(location + ".def"));
    }
    ByteBuffer anchor = ByteBuffer.allocate(72).order(order);
    anchor.put((byte) 3).put(TestFile.mark(order));
    anchor.put("OTF2\0\3\2\3\0\2".getBytes(StandardCharsets.US_ASCII));
    anchor.putLong(Records.MIN_CHUNK_BYTES).putLong(Records.MIN_CHUNK_BYTES).put((byte) 1);
    return Files.write(folder.resolve("traces.otf2"), anchor.array());
  }

  /** As an import would, with messages matched and clocks aligned. */
  static ReadRows read(Path file, Path scratch) {
    ReadRows rows = new ReadRows();
    for (Source source : new Otf2Format().group(List.of(new InputFile(file)))) {
      try (Merger merger = new Merger(scratch)) {
        source.survey(merger);
        source.read(merger.finish(rows), rows);
      }
    }
    return rows;
  }
}
