package weft.run;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import weft.Futures;
import weft.WeftException;
import weft.parquet.Stamp;
import weft.table.Id;
import weft.table.RowSink;
import weft.table.Table;

/**
 * Writes or extends a run, all or nothing. Parts gather in a hidden folder, so that neither Weft
 * nor a tool that reads a table's folder sees any change until {@link #commit}.
 */
public final class RunWriter implements AutoCloseable {
  private final Path run;
  private final RunLock lock;
  private final Manifest base;
  private final Scratch staging;
  private final List<Manifest.SourceEntry> sources;
  private final Set<String> hashes = new HashSet<>();
  private final Map<Table, List<String>> staged = new EnumMap<>(Table.class);
  private final Map<Id.Space, Integer> ids = new EnumMap<>(Id.Space.class);
  private final Set<String> warnings;

  private RunWriter(Path run, RunLock lock, Manifest base) throws IOException {
    this.run = run;
    this.lock = lock;
    this.base = base;
    sources = new ArrayList<>(base.sources());
    sources.forEach(source -> hashes.add(source.sha256()));
    warnings = new LinkedHashSet<>(base.warnings());
    for (Id.Space space : Id.Space.values()) {
      ids.put(space, base.ids(space));
    }
    RunFolder.dropStaging(run);
    staging = new Scratch(Files.createTempDirectory(run, RunFolder.STAGING));
  }

  /** Starts a run. One that is already there stays whole until the commit replaces it. */
  public static RunWriter create(
      Path run, List<String> command, Map<String, String> parameters, boolean force) {
    RunFolder.checkWritable(run, force);
    return open(
        run,
        RunLock.acquire(run, false),
        () -> {
          // Another writer may have finished while this one waited for the lock.
          RunFolder.checkWritable(run, force);
          return Manifest.blank(run, command, parameters);
        });
  }

  /** Extends a run, or starts it. Waits while another writer does the same. */
  public static RunWriter append(Path run) {
    RunFolder.checkWritable(run, true);
    return open(
        run,
        RunLock.acquire(run, true),
        () -> Manifest.isIn(run) ? whole(run) : Manifest.blank(run, List.of(), Map.of()));
  }

  boolean holdsSources() {
    return !sources.isEmpty();
  }

  /** Whether a source with this content hash is in the run. */
  public boolean holds(String sha256) {
    return hashes.contains(sha256);
  }

  /** Adds one source, whose rows {@code reader} gives to the sink. Its ids count from 0. */
  public void addSource(
      String format, List<String> files, String sha256, Consumer<RowSink> reader) {
    addSource(format, files, CompletableFuture.completedFuture(sha256), reader);
  }

  /** Waits for the hash only when the rows are read. */
  void addSource(
      String format,
      List<String> files,
      CompletableFuture<String> sha256,
      Consumer<RowSink> reader) {
    PartSink sink = new PartSink(staging.folder(), stamp(), this::warn);
    try {
      reader.accept(sink);
      sink.finish()
          .forEach(
              (table, names) ->
                  staged.computeIfAbsent(table, none -> new ArrayList<>()).addAll(names));
    } finally {
      sink.abandon();
    }
    ids.replaceAll((space, used) -> Math.addExact(used, sink.ids(space)));
    String hash = Futures.await(sha256);
    hashes.add(hash);
    sources.add(new Manifest.SourceEntry(sources.size(), format, files, hash));
  }

  public void warn(String message) {
    warnings.add(message);
  }

  public List<String> warnings() {
    return List.copyOf(warnings);
  }

  /** The warnings that the run did not have before this write. */
  public List<String> newWarnings() {
    return warnings.stream().skip(Set.copyOf(base.warnings()).size()).toList();
  }

  /**
   * Makes the write visible, and removes the parts that the new manifest does not list. Before
   * that, what several sources share is reduced to one copy, and readings become increases.
   */
  public Manifest commit() {
    return commit(/* durable= */ true);
  }

  /**
   * For a run that is thrown away: it does not wait for the disk, which other work may keep busy.
   */
  void commitForNow() {
    commit(/* durable= */ false);
  }

  private Manifest commit(boolean durable) {
    Map<Table, List<Path>> parts = new EnumMap<>(Table.class);
    // A later Weft may have stored tables that this one does not know.
    Map<String, List<String>> names = new LinkedHashMap<>(base.parts());
    try (Draft draft = new Draft(run, base, staging.folder(), staged)) {
      SharedRows.dropFrom(draft);
      JobRecords.keepLatest(draft);
      RepeatedFabrics.dropFrom(draft);
      Increases.update(draft, base.name(), this::warn);
      Compaction.apply(draft);
      for (Table table : Table.values()) {
        List<Path> files =
            durable && draft.parts(table).isEmpty()
                ? List.of(placeholder(table))
                : draft.parts(table);
        parts.put(table, files);
        names.put(table.label(), files.stream().map(f -> String.valueOf(f.getFileName())).toList());
      }
    }
    Manifest manifest = base.with(sources, names, ids, warnings());
    try {
      publish(manifest, parts, durable);
      RunFolder.sweep(run, manifest);
    } catch (IOException e) {
      throw WeftException.cannot("write", run, e);
    }
    return manifest;
  }

  /** Drops whatever was not committed. */
  @Override
  public void close() {
    try (lock) {
      staging.close();
    }
  }

  private static RunWriter open(Path run, RunLock lock, Supplier<Manifest> base) {
    try {
      return new RunWriter(run, lock, base.get());
    } catch (IOException e) {
      lock.close();
      throw WeftException.cannot("write", run, e);
    } catch (RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  private static Manifest whole(Path run) {
    StoredRun stored = StoredRun.read(run);
    if (!stored.lost().isEmpty()) {
      throw new WeftException(
          stored.lost().get(0) + " is missing or cut off; restore it before adding to the run");
    }
    return stored.manifest();
  }

  /** Only a table with no rows has a placeholder, and it is written anew as columns are added. */
  private Path placeholder(Table table) {
    new TableParts(staging.folder(), table, stamp()).addPlaceholder();
    return staging.folder().resolve(table.label()).resolve(PartFiles.PLACEHOLDER);
  }

  private void publish(Manifest manifest, Map<Table, List<Path>> parts, boolean durable)
      throws IOException {
    List<Path> fresh =
        parts.values().stream()
            .flatMap(List::stream)
            .filter(part -> part.startsWith(staging.folder()))
            .toList();
    // Whatever needs room on the disk comes before the first change that a reader could see.
    Path draft = staging.folder().resolve(Manifest.FILE_NAME);
    ManifestJson.write(manifest, draft);
    if (durable) {
      for (Path part : fresh) {
        if (!part.endsWith(PartFiles.PLACEHOLDER)) {
          RunFolder.sync(part);
        }
      }
      RunFolder.sync(draft);
    }
    for (Table table : Table.values()) {
      Files.createDirectories(run.resolve(table.label()));
    }
    for (Path part : fresh) {
      Path target = run.resolve(staging.folder().relativize(part));
      Files.move(part, target, StandardCopyOption.ATOMIC_MOVE);
    }
    Files.move(draft, run.resolve(Manifest.FILE_NAME), StandardCopyOption.ATOMIC_MOVE);
  }

  private Stamp stamp() {
    return new Stamp(base.name(), sources.size(), Map.copyOf(ids));
  }
}
