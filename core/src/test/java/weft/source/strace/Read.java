package weft.source.strace;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import weft.source.HostClocks;
import weft.source.InputFile;
import weft.table.EndpointRow;
import weft.table.ProfileRow;
import weft.table.Row;
import weft.table.RowSink;

/** The rows of one execution. */
final class Read implements RowSink {
  final List<ProfileRow> profile = new ArrayList<>();
  final List<EndpointRow> endpoints = new ArrayList<>();
  final List<String> warnings = new ArrayList<>();

  static List<Read> folder(Path folder) {
    try (Stream<Path> files = Files.walk(folder)) {
      List<Read> all = new ArrayList<>();
      for (var source :
          new StraceFormat()
              .group(files.filter(Files::isRegularFile).sorted().map(InputFile::new).toList())) {
        Read read = new Read();
        source.read(HostClocks.AGREEING, read);
        all.add(read);
      }
      return all;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** For each "name file", its calls and bytes. */
  Map<String, List<Long>> totals() {
    Map<String, List<Long>> totals = new TreeMap<>();
    for (ProfileRow row : profile) {
      totals.merge(
          row.name() + (row.file() == null ? "" : " " + row.file()),
          List.of(row.calls(), Objects.requireNonNullElse(row.bytes(), 0L)),
          (a, b) -> List.of(a.get(0) + b.get(0), a.get(1) + b.get(1)));
    }
    return totals;
  }

  List<String> lines() {
    return totals().entrySet().stream().map(e -> e.getKey() + " " + e.getValue()).toList();
  }

  List<Integer> ranks() {
    return endpoints.stream().map(EndpointRow::rank).filter(Objects::nonNull).toList();
  }

  @Override
  public void add(Row row) {
    if (row instanceof ProfileRow totals) {
      profile.add(totals);
    } else {
      endpoints.add((EndpointRow) row);
    }
  }

  @Override
  public void warn(String message) {
    warnings.add(message);
  }
}
