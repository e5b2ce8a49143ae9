package weft.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.table.EventRow;
import weft.table.JobIoRow;
import weft.table.JobNodeRow;
import weft.table.JobRow;
import weft.table.LinkRow;
import weft.table.NodeRow;
import weft.table.Row;
import weft.table.Table;

/** Reads the tables' folders as other tools do, since the files themselves must be right. */
class AppendTest {
  private static final long HOUR = 3_600_000_000_000L;
  private static final String JOBS =
      """
      SELECT concat_ws(' ', job, state, string_agg(host, ',' ORDER BY host))
      FROM 'RUN/jobs/*.parquet' LEFT JOIN 'RUN/job_nodes/*.parquet' USING (job, source_id)
      GROUP BY job, state, source_id ORDER BY 1
      """;

  @TempDir Path run;

  @Test
  void countsALineAsOftenAsTheFileThatHasItMost() {
    Random random = new Random(6);
    Map<String, Long> most = new TreeMap<>();
    for (int night = 0; night < 3; night++) {
      List<List<Row>> files = new ArrayList<>();
      for (int file = 0; file < 3; file++) {
        int from = random.nextInt(20);
        List<EventRow> lines =
            random
                .ints(40, from, from + 10)
                .mapToObj(t -> line(t, "n" + random.nextInt(2)))
                .toList();
        lines.stream()
            .collect(Collectors.groupingBy(l -> l.timeNs() + l.node(), Collectors.counting()))
            .forEach((line, count) -> most.merge(line, count, Math::max));
        files.add(List.copyOf(lines));
      }
      append(files);
    }

    assertThat(
            stored(
                "SELECT time_ns || node || '=' || count(*) FROM 'RUN/events/*.parquet' GROUP BY time_ns, node"))
        .containsExactlyInAnyOrderElementsOf(
            most.entrySet().stream().map(String::valueOf).toList());
  }

  @Test
  void leavesStoredLinesInTheirPartsAndAddsNoPartForOldNews() {
    append(line(1, "a"), line(2, "a"), line(2, "a"));
    List<String> before = Manifest.read(run).partsOf(Table.EVENTS);
    append(line(2, "a"), line(1, "a"));

    assertThat(Manifest.read(run).partsOf(Table.EVENTS)).isEqualTo(before);
  }

  @Test
  void keepsTheRecordOfAJobThatIsFurthestOn() {
    append(
        job("finishes", "ann", 0, 1L, null, "RUNNING"),
        on("finishes", "a"),
        job("stale", "ann", 0, 1L, 2L, "COMPLETED"),
        on("stale", "b"),
        job("corrected", "ann", 0, 1L, 3L, "FAILED"),
        on("corrected", "c"),
        job("requeued", "ann", 0, 1L, 2L, "NODE_FAIL"),
        on("requeued", "d"),
        job("reused", "ann", 0, 1L, 2L, "COMPLETED"),
        on("reused", "e"),
        job("stranger", "ann", 0, 1L, null, "RUNNING"),
        on("stranger", "f"),
        job("untouched", "ann", 0, null, null, "PENDING"));
    append(
        job("finishes", "ann", 0, 1L, 2L, "TIMEOUT"),
        on("finishes", "a"),
        on("finishes", "z"),
        job("stale", "ann", 0, 1L, null, "RUNNING"),
        on("stale", "y"),
        job("corrected", "ann", 0, 1L, 2L, "COMPLETED"),
        on("corrected", "x"),
        job("requeued", "ann", 2, null, null, "PENDING"),
        job("reused", "ann", 9000, 9001L, 9002L, "FAILED"),
        on("reused", "w"),
        job("stranger", "bob", 5, 6L, 7L, "FAILED"),
        on("stranger", "v"));

    assertThat(stored(JOBS))
        .containsExactly(
            "corrected COMPLETED x",
            "finishes TIMEOUT a,z",
            "requeued PENDING",
            "reused COMPLETED e",
            "reused FAILED w",
            "stale COMPLETED b",
            "stranger FAILED v",
            "stranger RUNNING f",
            "untouched PENDING");
    assertThat(stored("SELECT count(*) FROM 'RUN/job_nodes/*.parquet'")).containsExactly("8");
  }

  /** PBS keeps a file for each day, and its record of a qdel has neither a submit nor a start. */
  @Test
  void endsAJobByAnEndAloneOnlyIfItIsQueued() {
    append(job("queued", "ann", 0, null, null, "PENDING"), job("ran", "ann", 0, 1L, 2L, "FAILED"));
    append(
        new JobRow("queued", null, null, null, null, 30 * HOUR, "CANCELLED", null),
        new JobRow("ran", null, null, null, null, 30 * HOUR, "CANCELLED", null));

    assertThat(stored(JOBS)).containsExactly("queued CANCELLED", "ran FAILED");
  }

  @Test
  void showsAReaderTheRunAsItWasOpenedWhilePartsAreReplacedAndMerged() {
    append(IntStream.range(0, 32).mapToObj(night -> List.<Row>of(line(night, "a"))).toList());
    append(job("1", "ann", 0, 1L, null, "RUNNING"), on("1", "a"));
    String state =
        "SELECT concat_ws(' ', state, host, (SELECT sum(count) FROM events)) FROM jobs, job_nodes";

    try (Dataset before = Dataset.open(run)) {
      append(line(32, "a"), job("1", "ann", 0, 1L, 2L, "FAILED"), on("1", "b"));

      assertThat(before.list(String.class, state)).containsExactly("RUNNING a 32");
    }
    assertThat(stored(state)).containsExactly("FAILED b 33");
  }

  @Test
  void keepsATableThatALaterWeftAdded() throws IOException {
    append(line(1, "a"));
    Path manifest = run.resolve(Manifest.FILE_NAME);
    Files.writeString(
        manifest,
        Files.readString(manifest).replace("\"calls\"", "\"later\": [\"its-part\"], \"calls\""));
    append(line(2, "a"));

    assertThat(Manifest.read(run).parts()).containsEntry("later", List.of("its-part"));
  }

  @Test
  void keepsEveryExecutionWithinAJobBesideItsAccounting() {
    JobRow execution = new JobRow("7", "1000", "./app", null, HOUR, 2 * HOUR, null, null);
    List<Row> log = List.of(execution, on("7", "a"), TestRuns.captured(0, "7", 0, "a"));
    append(List.of(log, log));
    append(job("7", "ann", 0, 1L, 2L, "COMPLETED"), on("7", "a"));

    assertThat(stored(JOBS)).containsExactly("7 COMPLETED a", "7 a", "7 a");
  }

  @Test
  void countsARepeatedReadingOfAJobOnce() {
    append(io(1, 10), io(1, 10), io(2, 20));
    append(io(2, 20), io(3, 30), io(3, 30));

    assertThat(stored("SELECT reads FROM 'RUN/job_io/*.parquet' ORDER BY 1"))
        .containsExactly("10", "20", "30");
  }

  @Test
  void storesAFabricAgainOnlyWhenItHasChanged() {
    NodeRow leaf = new NodeRow("leaf", NodeRow.SWITCH, null, null, null, 1);
    LinkRow first = new LinkRow("a", 1, "leaf", 1, null, null, null);
    LinkRow second = new LinkRow("b", 1, "leaf", 2, null, null, null);
    append(leaf, first, second);
    append(List.of(List.of(leaf, second, first), List.of(leaf, first), List.of(leaf, first)));

    assertThat(stored("SELECT source_id FROM 'RUN/links/*.parquet' ORDER BY 1"))
        .containsExactly("0", "0", "2");
  }

  @Test
  void showsTheLatestWarningsOfManyNightsAndKeepsAll() {
    try (RunWriter writer = RunWriter.append(run)) {
      IntStream.range(0, 100).forEach(night -> writer.warn("night " + night));
      assertThat(writer.commit().warnings()).hasSize(100);
    }

    try (Dataset data = Dataset.open(run)) {
      assertThat(data.warnings())
          .hasSize(31)
          .contains("night 99")
          .last()
          .asString()
          .startsWith("70 earlier");
    }
  }

  @Test
  void mergesTheSmallPartsOfManyNights() {
    append(IntStream.range(0, 32).mapToObj(night -> List.<Row>of(line(night, "a"))).toList());
    append(line(31, "a"), line(32, "a"));

    assertThat(run.resolve("events").toFile().list()).hasSize(1);
    assertThat(stored("SELECT count(*) FROM events WHERE time_ns = source_id"))
        .containsExactly("33");
    assertThat(stored("SELECT count(*) FROM events")).containsExactly("33");
  }

  @Test
  void changesNothingUnlessCommitted() {
    append(job("1", "ann", 0, 1L, null, "RUNNING"), on("1", "a"));
    try (RunWriter writer = RunWriter.append(run)) {
      writer.addSource(
          "synthetic", List.of(), "", sink -> sink.add(job("1", "ann", 0, 1L, 2L, "FAILED")));
    }

    assertThat(stored(JOBS)).containsExactly("1 RUNNING a");
  }

  @Test
  void readsAColumnThatAStoredPartLacksAsNull() throws IOException {
    append(job("1", "ann", 0, 1L, 2L, "FAILED"), job("2", "ann", 0, 1L, null, "RUNNING"));
    Path part = run.resolve("jobs").resolve(Manifest.read(run).partsOf(Table.JOBS).get(0));
    stored("COPY (SELECT * EXCLUDE (nodes) FROM jobs) TO 'RUN/.old' (FORMAT parquet)");
    Files.move(run.resolve(".old"), part, StandardCopyOption.REPLACE_EXISTING);
    String nodes = "SELECT nodes FROM jobs ORDER BY job";

    assertThat(stored(nodes)).isEqualTo(Collections.nCopies(2, null));
    append(job("3", "ann", 0, 1L, 2L, "FAILED"));
    assertThat(stored(nodes)).isEqualTo(Arrays.asList(null, null, "4"));
    append(job("2", "ann", 0, 1L, 2L, "FAILED"));
    assertThat(stored(nodes)).isEqualTo(Arrays.asList(null, "4", "4"));
  }

  @Test
  void letsThePlannerSeeTheSizeOfPartsThatHaveAllColumns() {
    append(List.of(IntStream.range(0, 777).<Row>mapToObj(time -> line(time, "a")).toList()));
    List<String> plan = new ArrayList<>();
    try (Dataset data = Dataset.open(run)) {
      data.query(rows -> plan.add(rows.next() ? rows.getString(2) : ""), "EXPLAIN FROM events");
    }

    assertThat(plan).singleElement().asString().contains("777");
  }

  private void append(Row... rows) {
    append(List.of(List.of(rows)));
  }

  private void append(List<List<Row>> sources) {
    try (RunWriter writer = RunWriter.append(run)) {
      sources.forEach(
          rows -> writer.addSource("synthetic", List.of(), "", sink -> rows.forEach(sink::add)));
      writer.commit();
    }
  }

  private List<String> stored(String query) {
    try (Dataset data = Dataset.open(run)) {
      return data.list(String.class, query.replace("RUN/", run + "/"));
    }
  }

  private static EventRow line(long timeNs, String node) {
    return new EventRow(
        timeNs, node, null, "link-down", null, 1, "down", null, null, null, null, false);
  }

  private static JobRow job(
      String id, String user, long submit, Long start, Long end, String state) {
    return new JobRow(
        id,
        user,
        "app",
        submit * HOUR,
        start == null ? null : start * HOUR,
        end == null ? null : end * HOUR,
        state,
        4);
  }

  private static JobNodeRow on(String job, String host) {
    return new JobNodeRow(job, host);
  }

  private static JobIoRow io(long timeNs, long reads) {
    return new JobIoRow("1", "OST0000", timeNs, reads, 0, 0, 0, 0);
  }
}
