package weft.run;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.io.FileUtils;
import weft.WeftException;
import weft.parquet.Stamp;
import weft.table.Table;

/**
 * Extends an archive in commits, each all or nothing. Tasks put files below {@link #staging}, and
 * only those that a finished task names ever leave it, so a failed attempt adds nothing.
 */
public final class ArchiveWriter implements AutoCloseable {
  private static final int MOST_WARNINGS = 100;

  /** Runs writes, each with a folder of its own below {@link #staging}. */
  public interface Writes extends Function<List<DayWrite>, List<DayWrite.Written>> {}

  /**
   * What a commit adds.
   *
   * @param replaced stored sources, whose rows go
   * @param sources all ids are below this afterwards, as they are below the next two
   * @param ledger a file in the staging folder
   * @param skipped a line for each file that the archive lacks
   */
  public record Addition(
      List<DayWrite.Input> rows,
      List<Integer> replaced,
      int sources,
      int endpointIds,
      int communicatorIds,
      List<String> warnings,
      Path ledger,
      List<String> skipped) {}

  private record Cell(Table table, Day day) {}

  private final Path archive;
  private final RunLock lock;
  private final Scratch staging;
  private ArchiveManifest manifest;

  private ArchiveWriter(Path archive, RunLock lock) throws IOException {
    this.archive = archive;
    this.lock = lock;
    manifest = ArchiveManifest.isIn(archive) ? whole(archive) : ArchiveManifest.blank(archive);
    RunFolder.dropStaging(archive);
    staging = new Scratch(Files.createTempDirectory(archive, RunFolder.STAGING));
  }

  /** Extends an archive, or starts it. Waits while another writer does the same. */
  public static ArchiveWriter open(Path archive) {
    ArchiveFolder.checkWritable(archive);
    RunLock lock = RunLock.acquire(archive, true);
    try {
      return new ArchiveWriter(archive.toAbsolutePath(), lock);
    } catch (IOException e) {
      lock.close();
      throw WeftException.cannot("write", archive, e);
    } catch (RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  /** As of the last commit. */
  public ArchiveManifest manifest() {
    return manifest;
  }

  /** Emptied by each commit. */
  public Path staging() {
    return staging.folder();
  }

  /**
   * Settles what lies between sources by the rules of {@link RunWriter#commit}, and makes the
   * result visible.
   *
   * @param report gets the warnings that come of settling, and stops the commit by failing
   */
  public void commit(Addition addition, Writes writes, Consumer<List<String>> report) {
    Map<Table, List<Path>> parts =
        new EnumMap<>(StoredRun.listedIn(manifest.asRun(), archive).parts());
    List<String> warnings = new ArrayList<>();
    write(parts, addition.rows, /* derived= */ false, writes);
    write(parts, settle(parts, addition.replaced, warnings), /* derived= */ true, writes);
    report.accept(warnings);
    try {
      publish(parts, addition, warnings);
    } catch (IOException e) {
      throw WeftException.cannot("write", archive, e);
    }
  }

  /** Drops whatever was not committed. */
  @Override
  public void close() {
    try (lock) {
      staging.close();
    }
  }

  private static ArchiveManifest whole(Path archive) {
    ArchiveManifest manifest = ArchiveManifest.read(archive);
    List<Path> lost = StoredRun.listedIn(manifest.asRun(), archive).lost();
    if (!lost.isEmpty()) {
      throw new WeftException(
          lost.get(0) + " is missing or cut off; restore it before adding to the archive");
    }
    return manifest;
  }

  private void write(
      Map<Table, List<Path>> parts, List<DayWrite.Input> rows, boolean derived, Writes writes) {
    Map<Cell, List<String>> cells = new LinkedHashMap<>();
    parts.forEach(
        (table, files) -> {
          for (Path file : files) {
            Cell cell = new Cell(table, Day.of(file).orElseThrow());
            cells.computeIfAbsent(cell, none -> new ArrayList<>()).add(file.toString());
          }
        });
    List<DayWrite> days = new ArrayList<>();
    rows.stream()
        .collect(
            Collectors.groupingBy(
                row -> new Cell(row.piece().table(), row.piece().day()),
                LinkedHashMap::new,
                Collectors.toList()))
        .forEach(
            (cell, inputs) -> {
              List<String> stored = cells.getOrDefault(cell, List.of());
              days.add(
                  new DayWrite(cell.table, cell.day, stored, inputs, manifest.sources(), derived));
            });
    writes.apply(days).forEach(day -> cells.put(new Cell(day.table(), day.day()), day.parts()));
    parts.clear();
    cells.forEach(
        (cell, files) ->
            parts
                .computeIfAbsent(cell.table, none -> new ArrayList<>())
                .addAll(files.stream().map(Path::of).toList()));
  }

  /** Applies the rules that reach across days, and gives the events that readings lead to. */
  private List<DayWrite.Input> settle(
      Map<Table, List<Path>> parts, List<Integer> replaced, List<String> warnings) {
    List<Path> derived;
    try (Draft draft = new Draft(staging(), manifest.sources(), parts)) {
      for (Table table : Table.values()) {
        draft.dropSources(table, draft.parts(table), replaced);
      }
      JobRecords.keepLatestOfMixed(draft);
      RepeatedFabrics.dropFromMixed(draft);
      Increases.update(draft, manifest.name(), warnings::add);
      derived = draft.parts(Table.EVENTS).stream().filter(part -> Day.of(part).isEmpty()).toList();
      derived.forEach(part -> draft.remove(Table.EVENTS, part));
      parts.replaceAll((table, before) -> draft.parts(table));
    }
    return derived.isEmpty()
        ? List.of()
        : DaySort.into(staging(), Map.of(Table.EVENTS, derived)).stream()
            .map(piece -> new DayWrite.Input(piece, piece.source(), 0, 0))
            .toList();
  }

  private void publish(Map<Table, List<Path>> parts, Addition addition, List<String> warnings)
      throws IOException {
    // Whatever needs room on the disk comes before the first change that a reader could see.
    Map<Path, Path> moves = new LinkedHashMap<>();
    Map<String, List<String>> names = new LinkedHashMap<>(manifest.parts());
    for (Table table : Table.values()) {
      List<Path> files = parts.getOrDefault(table, List.of());
      names.put(table.label(), files.stream().map(ArchiveWriter::nameOf).sorted().toList());
      for (Path file : files) {
        if (file.startsWith(staging())) {
          RunFolder.sync(file);
          moves.put(file, ArchiveFolder.prepare(archive, table, nameOf(file)));
        }
      }
      if (files.isEmpty()) {
        moves.put(
            placeholder(table), ArchiveFolder.prepare(archive, table, ArchiveFolder.PLACEHOLDER));
      }
    }
    ArchiveManifest next = next(names, addition, warnings);
    Path json = staging().resolve(ArchiveManifest.FILE_NAME);
    Files.writeString(
        json, ManifestJson.JSON.writerWithDefaultPrettyPrinter().writeValueAsString(next) + "\n");
    RunFolder.sync(json);
    RunFolder.sync(addition.ledger);
    moves.put(addition.ledger, archive.resolve(next.ledger()));
    moves.put(json, archive.resolve(ArchiveManifest.FILE_NAME));
    moves.put(
        Files.write(staging().resolve(ArchiveManifest.SKIPPED_FILE), addition.skipped),
        archive.resolve(ArchiveManifest.SKIPPED_FILE));
    for (Map.Entry<Path, Path> move : moves.entrySet()) {
      Files.move(move.getKey(), move.getValue(), StandardCopyOption.ATOMIC_MOVE);
    }
    manifest = next;
    ArchiveFolder.sweep(archive, manifest);
    // An attempt that was given up for lost may still be writing. The next import clears up.
    for (String name : RunFolder.namesIn(staging())) {
      FileUtils.deleteQuietly(staging().resolve(name).toFile());
    }
  }

  private ArchiveManifest next(
      Map<String, List<String>> parts, Addition addition, List<String> ofSettling) {
    Set<String> warnings = new LinkedHashSet<>(manifest.warnings());
    warnings.addAll(addition.warnings);
    warnings.addAll(ofSettling);
    return new ArchiveManifest(
        ArchiveManifest.VERSION,
        manifest.name(),
        manifest.created(),
        addition.sources,
        "ledger-%.8s.jsonl.gz".formatted(UUID.randomUUID()),
        addition.skipped.size(),
        parts,
        addition.endpointIds,
        addition.communicatorIds,
        warnings.stream().skip(Math.max(0, warnings.size() - MOST_WARNINGS)).toList());
  }

  private Path placeholder(Table table) {
    new TableParts(staging(), table, new Stamp(manifest.name(), 0, Map.of())).addPlaceholder();
    return staging().resolve(table.label()).resolve(PartFiles.PLACEHOLDER);
  }

  private static String nameOf(Path part) {
    return part.subpath(part.getNameCount() - 2, part.getNameCount()).toString();
  }
}
