package weft.source.ibnet;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import weft.source.FabricLines;
import weft.source.HostClocks;
import weft.source.InputFile;
import weft.source.Source;
import weft.table.RowSink;
import weft.units.Human;

/**
 * The files of one fabric. Where two describe the same switch, the one nearer to the top folder
 * counts, so that older snapshots in folders below do not mix in. Of two that are equally near, the
 * one with more cables counts, since it still knows the peers of links that were lost.
 */
record InfinibandSource(List<InputFile> files) implements Source {
  static final int MAX_LINE = 4096;

  private record Known(InputFile file, Content content) {}

  @Override
  public void read(HostClocks clocks, RowSink sink) {
    Map<Long, String> names = new HashMap<>();
    Map<Snapshot, InputFile> snapshots = new LinkedHashMap<>();
    List<InputFile> tableFiles = new ArrayList<>();
    for (Known known : inOrder()) {
      switch (known.content) {
        case TABLES -> tableFiles.add(known.file);
        case NAMES -> readNames(known.file, names, sink);
        default -> keep(readWiring(known.file, tableFiles, sink), known.file, snapshots, sink);
      }
    }
    if (snapshots.isEmpty()) {
      sink.warn(
          files.get(0).name()
              + " shows no wiring; give the output of ibnetdiscover or iblinkinfo with it");
      return;
    }
    for (Snapshot snapshot : snapshots.keySet()) {
      snapshot.devices().forEach(device -> sink.add(device.row(names)));
      snapshot.links().forEach(sink::add);
    }
    Tables tables = new Tables(snapshots.keySet(), sink);
    tableFiles.forEach(tables::read);
  }

  private List<Known> inOrder() {
    return files.stream()
        .map(file -> new Known(file, Content.of(file).orElse(Content.NODE_BLOCKS)))
        .sorted(
            Comparator.<Known>comparingInt(k -> depth(k.file))
                .thenComparing(Known::content)
                .thenComparing(known -> known.file.name()))
        .toList();
  }

  /** A saved terminal session may go on with tables: then the file joins {@code tableFiles}. */
  static Snapshot readWiring(InputFile file, List<InputFile> tableFiles, RowSink sink) {
    Snapshot snapshot = new Snapshot();
    Discovery discovery = new Discovery(snapshot);
    LinkInfo linkInfo = new LinkInfo();
    Skipped skipped = new Skipped();
    FabricLines.forEach(
        file,
        MAX_LINE,
        sink,
        (line, number) -> {
          if (line.startsWith("Unicast lids") && !tableFiles.contains(file)) {
            tableFiles.add(file);
          } else if (!line.startsWith("#")
              && !(discovery.read(line) && linkInfo.read(line, number))) {
            skipped.add(number);
          }
        });
    linkInfo.finish(snapshot, skipped);
    skipped.report(file, "with a damaged or contradictory link", sink);
    if (snapshot.oneSided() > 0) {
      sink.warn(
          "%s lists %s from one end only, so it may be cut off and lack others"
              .formatted(file.name(), Human.count(snapshot.oneSided(), "link")));
    }
    return snapshot;
  }

  /** Keeps a snapshot of another subnet, but not a second one of the same. */
  private static void keep(
      Snapshot snapshot, InputFile file, Map<Snapshot, InputFile> kept, RowSink sink) {
    Map<String, Snapshot> owners = new HashMap<>();
    kept.keySet().forEach(each -> each.devices().forEach(device -> owners.put(device.key(), each)));
    Snapshot earlier =
        snapshot.devices().stream()
            .map(device -> owners.get(device.key()))
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    if (earlier == null && !snapshot.devices().isEmpty()) {
      kept.put(snapshot, file);
    } else if (earlier != null && !earlier.fingerprint().equals(snapshot.fingerprint())) {
      InputFile other = Objects.requireNonNull(kept.get(earlier));
      boolean fuller =
          depth(file) == depth(other) && snapshot.links().size() > earlier.links().size();
      if (fuller) {
        kept.remove(earlier);
        kept.put(snapshot, file);
      }
      sink.warn(
          "skipped %s, which shows other links than %s; name only the files of one moment"
              .formatted((fuller ? other : file).name(), (fuller ? file : other).name()));
    }
  }

  private static int depth(InputFile file) {
    return file.path().toAbsolutePath().normalize().getNameCount();
  }

  private static void readNames(InputFile file, Map<Long, String> names, RowSink sink) {
    Skipped skipped = new Skipped();
    FabricLines.forEach(
        file,
        MAX_LINE,
        sink,
        (line, number) -> {
          Matcher name = Content.NAMES.line.matcher(line);
          if (name.matches()) {
            names.putIfAbsent(Port.guid(name.group(1)), name.group(2).strip());
          } else if (!line.startsWith("#")) {
            skipped.add(number);
          }
        });
    skipped.report(file, "without a GUID and a quoted name", sink);
  }
}
