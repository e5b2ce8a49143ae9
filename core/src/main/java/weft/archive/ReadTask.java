package weft.archive;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import weft.AtExit;
import weft.run.Content;
import weft.run.DaySort;
import weft.run.Readers;
import weft.run.Scratch;
import weft.run.Settled;
import weft.source.InputFile;
import weft.source.Source;
import weft.table.Table;

/**
 * Reads sources, and leaves their rows in the staging folder, sorted by day. Sources are numbered
 * within the task, since their ids in the archive depend on what the other tasks find.
 */
record ReadTask(List<Company> companies, ReadOptions options, String run, String staging)
    implements Cluster.Task<ReadTask.Result> {
  record Found(SourceRecord source, int endpointIds, int communicatorIds) implements Serializable {}

  record Result(List<Found> sources, List<DaySort.Piece> pieces, List<FileRecord> skipped)
      implements Serializable {}

  @Override
  public Result call() {
    Path folder = Attempt.folderIn(staging);
    try (Scratch local = new Scratch()) {
      Reading reading = new Reading(options.readers(), run, local.folder());
      companies.forEach(reading::add);
      return new Result(reading.found, DaySort.into(folder, reading.parts), reading.skipped);
    }
  }

  /** A source that fails part way leaves parts in the folder, but none in the lists. */
  private static final class Reading {
    private final Readers readers;
    private final String run;
    private final Path folder;
    private final List<Found> found = new ArrayList<>();
    private final List<FileRecord> skipped = new ArrayList<>();
    private final Map<Table, List<Path>> parts = new EnumMap<>(Table.class);

    Reading(Readers readers, String run, Path folder) {
      this.readers = readers;
      this.run = run;
      this.folder = folder;
    }

    void add(Company company) {
      Map<String, FileRecord> records = new LinkedHashMap<>();
      Map<String, List<InputFile>> byFormat = new LinkedHashMap<>();
      for (FileRecord file : company.files()) {
        orSkip(
            List.of(file),
            () -> {
              InputFile input = new InputFile(Path.of(file.path()));
              byFormat.computeIfAbsent(file.format(), none -> new ArrayList<>()).add(input);
              records.put(file.path(), file);
            });
      }
      List<Readers.Named> sources = new ArrayList<>();
      orSkip(records.values(), () -> sources.addAll(readers.sources(byFormat)));
      for (Readers.Named named : sources) {
        Source source = named.source();
        List<String> paths = source.files().stream().map(file -> file.path().toString()).toList();
        if (!company.known().containsAll(paths) || !source.circumstances().isEmpty()) {
          // One file of a trace stands for all, so a source may have files that were not listed.
          List<FileRecord> listed =
              paths.stream().filter(records::containsKey).map(records::get).toList();
          orSkip(listed.isEmpty() ? records.values() : listed, () -> read(named, records));
        }
      }
    }

    private void read(Readers.Named named, Map<String, FileRecord> records) {
      Map<String, Content> files = new LinkedHashMap<>();
      String sha256 =
          Content.hash(
              named.source(),
              file -> {
                FileRecord record = records.get(file.path().toString());
                Content content = record == null ? Content.of(file) : record.content();
                files.put(file.path().toString(), content);
                return content.sha256();
              });
      Readers.Read read = Readers.read(named.source(), folder, run, found.size());
      boolean replaceable = !Settled.TABLES.containsAll(read.parts().keySet());
      SourceRecord source =
          new SourceRecord(
              found.size(), named.format(), sha256, files, replaceable, read.warnings());
      found.add(new Found(source, read.endpointIds(), read.communicatorIds()));
      read.parts()
          .forEach(
              (table, own) -> parts.computeIfAbsent(table, t -> new ArrayList<>()).addAll(own));
    }

    private void orSkip(Collection<FileRecord> files, Runnable step) {
      try {
        step.run();
      } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
        // A worker that is being stopped removes its own files, which is no fault of the input.
        if (AtExit.hasBegun()) {
          throw e;
        }
        files.forEach(file -> skipped.add(FileRecord.skipped(file.stat(), e)));
      }
    }
  }
}
