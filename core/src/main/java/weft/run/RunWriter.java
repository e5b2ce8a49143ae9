package weft.run;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import weft.WeftException;
import weft.table.Id;
import weft.table.RowSink;
import weft.table.Table;

/** Writes or extends a run, all or nothing: readers see no change until {@link #commit}. */
public final class RunWriter implements AutoCloseable {
  private final Path run;
  private final Scratch scratch = new Scratch();
  private final @Nullable FileChannel lock;
  private final Manifest base;
  private final List<Manifest.SourceEntry> sources;
  private final Map<String, List<String>> parts = new LinkedHashMap<>();
  private final Set<String> warnings;
  private @Nullable Manifest committed;
  private @Nullable ParquetParts parquet;
  private int endpointIds;
  private int communicatorIds;

  private RunWriter(
      Path run, @Nullable FileChannel lock, @Nullable Manifest committed, Manifest base) {
    this.run = run;
    this.lock = lock;
    this.committed = committed;
    this.base = base;
    sources = new ArrayList<>(base.sources());
    warnings = new LinkedHashSet<>(base.warnings());
    endpointIds = base.endpointIds();
    communicatorIds = base.communicatorIds();
    for (Table table : Table.values()) {
      parts.put(table.label(), new ArrayList<>(base.partsOf(table)));
    }
  }

  /** Starts a run. One that is already there stays whole until the commit replaces it. */
  public static RunWriter create(
      Path run, List<String> command, Map<String, String> parameters, boolean force) {
    RunFolder.checkWritable(run, force);
    FileChannel lock = lock(run, false);
    try {
      // Another writer may have finished while this one waited for the lock.
      RunFolder.checkWritable(run, force);
      return new RunWriter(run, lock, null, blank(run, command, parameters));
    } catch (WeftException e) {
      unlock(run, lock);
      throw e;
    }
  }

  /** Extends a run, or starts it. Waits while another process does the same. */
  public static RunWriter append(Path run) {
    RunFolder.checkWritable(run, true);
    FileChannel lock = lock(run, true);
    try {
      Manifest existing = Manifest.isIn(run) ? Manifest.read(run) : null;
      return new RunWriter(
          run, lock, existing, existing == null ? blank(run, List.of(), Map.of()) : existing);
    } catch (WeftException e) {
      unlock(run, lock);
      throw e;
    }
  }

  /** Whether a source with this content hash is in the run. */
  public boolean holds(String sha256) {
    return sources.stream().anyMatch(source -> source.sha256().equals(sha256));
  }

  /** Adds one source, whose rows {@code reader} gives to the sink. Its ids count from 0. */
  public void addSource(
      String format, List<String> files, String sha256, Consumer<RowSink> reader) {
    write(reader::accept);
    sources.add(new Manifest.SourceEntry(sources.size(), format, files, sha256));
  }

  public void warn(String message) {
    warnings.add(message);
  }

  public List<String> warnings() {
    return List.copyOf(warnings);
  }

  public Manifest commit() {
    List<Table> empty =
        List.of(Table.values()).stream().filter(table -> partsOf(table).isEmpty()).toList();
    write(sink -> empty.forEach(sink::addEmpty));
    Manifest manifest =
        new Manifest(
            Manifest.FORMAT_VERSION,
            base.name(),
            base.created(),
            base.command(),
            base.parameters(),
            sources,
            parts,
            endpointIds,
            communicatorIds,
            warnings());
    try {
      manifest.write(run);
    } catch (IOException e) {
      throw WeftException.cannot("write", run, e);
    }
    committed = manifest;
    return manifest;
  }

  /** Removes whatever the manifest does not list: superseded parts, or those never committed. */
  @Override
  public void close() {
    try (scratch) {
      if (parquet != null) {
        parquet.close();
      }
      if (committed != null || !Manifest.isIn(run)) {
        RunFolder.sweep(run, committed);
      }
      if (RunFolder.namesIn(run).equals(List.of(RunFolder.LOCK))) {
        Files.delete(run.resolve(RunFolder.LOCK));
        Files.delete(run);
      }
    } catch (IOException e) {
      throw WeftException.cannot("clean", run, e);
    } catch (SQLException e) {
      throw DuckDb.failure("close " + run, e);
    } finally {
      unlock(run, lock);
    }
  }

  private void write(Consumer<PartSink> rows) {
    Map<Id.Space, Integer> offsets =
        Map.of(Id.Space.ENDPOINT, endpointIds, Id.Space.COMMUNICATOR, communicatorIds);
    ParquetParts.Stamp stamp = new ParquetParts.Stamp(base.name(), sources.size(), offsets);
    PartSink sink = new PartSink(run, parquet(), stamp, this::warn);
    try {
      rows.accept(sink);
      sink.finish().forEach((table, names) -> partsOf(table).addAll(names));
    } finally {
      sink.abandon();
    }
    endpointIds += sink.endpointIds();
    communicatorIds += sink.communicatorIds();
  }

  private List<String> partsOf(Table table) {
    return parts.computeIfAbsent(table.label(), label -> new ArrayList<>());
  }

  private ParquetParts parquet() {
    if (parquet == null) {
      try {
        parquet = new ParquetParts(scratch.folder());
      } catch (SQLException e) {
        throw DuckDb.failure("start the database", e);
      }
    }
    return parquet;
  }

  private static Manifest blank(Path run, List<String> command, Map<String, String> parameters) {
    return new Manifest(
        Manifest.FORMAT_VERSION,
        RunFolder.nameOf(run),
        Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
        command,
        new TreeMap<>(parameters),
        List.of(),
        Map.of(),
        0,
        0,
        List.of());
  }

  /** Lustre mounted without {@code flock} has no locks. Only appending cannot do without them. */
  private static @Nullable FileChannel lock(Path run, boolean required) {
    FileChannel channel;
    try {
      channel =
          FileChannel.open(
              Files.createDirectories(run).resolve(RunFolder.LOCK),
              StandardOpenOption.CREATE,
              StandardOpenOption.WRITE);
    } catch (IOException e) {
      throw WeftException.cannot("write", run, e);
    }
    try {
      channel.lock();
      return channel;
    } catch (IOException e) {
      unlock(run, channel);
      if (required) {
        throw WeftException.cannot("lock", run, e);
      }
      return null;
    }
  }

  private static void unlock(Path run, @Nullable FileChannel lock) {
    try {
      if (lock != null) {
        lock.close();
      }
    } catch (IOException e) {
      throw WeftException.cannot("unlock", run, e);
    }
  }
}
