package weft.archive;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import weft.run.Dataset;
import weft.run.Importer;
import weft.run.Inputs;
import weft.run.RunWriter;
import weft.source.LogHints;
import weft.table.Table;

/** A folder of synthetic inputs, an archive of it, and a run of it to compare with. */
final class Site {
  static final Path RESOURCES = Path.of(System.getProperty("weft.home"), "core/src/test/resources");

  final Path inputs;
  final Path archive;
  final Path run;
  final List<String> warnings = new ArrayList<>();

  Site(Path folder) throws IOException {
    inputs = Files.createDirectory(folder.resolve("in"));
    archive = folder.resolve("site.archive");
    run = folder.resolve("site.weft");
  }

  /** An OpenSM log with no years, with one line for each of these hours from 30 December on. */
  static String log(int fromHour, int toHour) {
    return IntStream.range(fromHour, toHour)
        .mapToObj(
            hour ->
                ("%s %02d:10:00 000000 [4A2B3C00] 0x01 -> __osm_trap_rcv_process_request: Received"
                        + " Generic Notice type:0x01 num:128 Producer:2 from LID:0x000%X TID:0x03\n")
                    .formatted(
                        List.of("Dec 30", "Dec 31", "Jan 01").get(hour / 24),
                        hour % 24,
                        1 + hour % 3))
        .collect(Collectors.joining());
  }

  static String snapshot(int symbolErrors) {
    return """
        Errors for 0x1 "leaf"
           GUID 0x1 port 5: [SymbolErrorCounter == %d]

        ## Summary: 44 nodes checked, 1 bad nodes found
        """
        .formatted(symbolErrors);
  }

  static String sacct(String... jobs) {
    return "JobID|User|JobName|Submit|Start|End|State|NNodes|NodeList\n"
        + String.join("\n", jobs)
        + "\n";
  }

  static String jobStats(String job, long timeS, long written) {
    return """
        obdfilter.fs-OST0000.job_stats=
        job_stats:
        - job_id:          %s
          snapshot_time:   %d
          read_bytes:      { samples: 1, unit: bytes, min: 4096, max: 4096, sum: 4096 }
          write_bytes:     { samples: %d, unit: bytes, min: 1, max: 1, sum: %d }
        """
        .formatted(job, timeS, written, written);
  }

  Path write(String name, String text) {
    try {
      Files.createDirectories(inputs.resolve(name).getParent());
      return Files.writeString(inputs.resolve(name), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Path copy(String resource, String name) throws IOException {
    Path from = RESOURCES.resolve(resource);
    Path to = inputs.resolve(name);
    if (Files.isDirectory(from)) {
      PathUtils.copyDirectory(from, to);
      return to;
    }
    return Files.copy(from, to);
  }

  ArchiveImport.Outcome archive() {
    return archive(new TestCluster());
  }

  ArchiveImport.Outcome archive(Cluster cluster) {
    return ArchiveImport.run(request(), cluster, warnings::addAll);
  }

  ArchiveImport.Request request() {
    return new ArchiveImport.Request(List.of(inputs), archive, null, LogHints.NONE);
  }

  /** As {@code weft import --append}. */
  void append() {
    try (RunWriter writer = RunWriter.append(run)) {
      Importer.add(Inputs.find(List.of(inputs)), writer);
      writer.commit();
    }
  }

  void assertSameRowsAsRun() {
    assertThat(rows(archive)).isEqualTo(rows(run));
  }

  /** Of a table, or an SQL expression over one, in the archive. */
  long number(String query) {
    try (Dataset data = Dataset.open(archive)) {
      return data.list(Long.class, "SELECT (%s)::BIGINT".formatted(query)).get(0);
    }
  }

  record Sum(String table, long rows, String hash) {}

  /** For each table with rows, their number and a checksum of every column. */
  static Map<String, Sum> rows(Path run) {
    String query =
        Stream.of(Table.values())
            .map(
                table ->
                    "SELECT '%1$s', count(*), sum(hash(t))::VARCHAR FROM %1$s t HAVING count(*) > 0"
                        .formatted(table.label()))
            .collect(Collectors.joining(" UNION ALL "));
    try (Dataset data = Dataset.open(run)) {
      return data.list(Sum.class, query).stream().collect(Collectors.toMap(Sum::table, sum -> sum));
    }
  }
}
