package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static weft.cli.Commands.weft;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.run.Dataset;

/** Tally, matrix, sql and info, on the {@link SyntheticJob}. */
class ViewCommandsTest {
  private static Path job;

  @BeforeAll
  static void writeJob(@TempDir Path folder) {
    job = SyntheticJob.write(folder.resolve("job.weft"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "name|''|mpi,MPI_Send,4,2,0.125,0.5,0.5,0.5,400",
        "RANK|rank,|0,mpi,MPI_Send,1,0.5,0.125,0.5,0.5,0.5,100",
        "site|site,|a.c,mpi,MPI_Send,4,2,0.125,0.5,0.5,0.5,400",
        "file|file,|,mpi,MPI_Send,4,2,0.125,0.5,0.5,0.5,400"
      })
  void talliesWithTheSplittingColumnFirst(String by, String column, String firstRow) {
    assertThat(weft("tally", job, "--by", by, "--format=csv").succeeded().out().lines())
        .startsWith(column + "api,name,calls,time_s,share,mean_s,min_s,max_s,bytes", firstRow);
  }

  @Test
  void listsPairsAsAPlainTableInAPipe() {
    assertThat(weft("matrix", job, "--by", "host").succeeded().out())
        .isEqualTo(
            """
            src  dst  messages  bytes
            n0   n0          1  100 B
            n0   n1          1  100 B
            n1   n0          1  100 B
            n1   n1          1  100 B
            """);
  }

  @Test
  void countsATimeRangeFromTheFirstRecord() {
    Outcome middle = weft("matrix", job, "--from", "500ms", "--to", "2.5", "--format=csv");

    assertThat(middle.out().lines())
        .containsExactly("src,dst,messages,bytes", "1,2,1,100", "2,3,1,100");
    assertThat(middle.err()).isEmpty();
    assertThat(weft("matrix", job, "--to", "9e9", "--format=csv").csv()).hasSize(4);
  }

  @Test
  void warnsOfARangeThatStartsAfterTheInput() {
    Outcome late = weft("matrix", job, "--from", "1h", "--format=csv");
    assertThat(late.csv()).isEmpty();
    assertThat(late.err()).contains("past the input's end, at 4 s");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "(SELECT sum(bytes) FROM messages)|400",
        "170141183460469231731687303715884105727|170141183460469231731687303715884105727",
        "18446744073709551615::UBIGINT|18446744073709551615",
        "1.50|1.50",
        "0.1::FLOAT|0.1",
        "[1, NULL]|[1, null]",
        "{'b': ['x'], 'a': MAP {1: true}}|{\"b\": [\"x\"], \"a\": {\"1\": true}}",
        "TIMESTAMP '2024-03-31 02:30:00'|\"2024-03-31T02:30:00Z\"",
        "make_timestamp_ns(1000000001)|\"1970-01-01T00:00:01.000000001Z\"",
        "TIMESTAMPTZ '2024-01-01 02:00:00+02'|\"2024-01-01T00:00:00Z\"",
        "[TIMESTAMP '2024-01-01']|[\"2024-01-01T00:00:00Z\"]",
        "NULL::TIMESTAMP|null",
        "DATE '2024-02-29'|\"2024-02-29\"",
        "TIME '10:00:00'|\"10:00:00\"",
        "INTERVAL 90 SECOND|\"00:01:30\"",
        "'AB'::BLOB|\"4142\""
      })
  void givesEachSqlTypeItsPlainJsonForm(String expression, String json) {
    assertThat(weft("sql", job, "SELECT " + expression + " AS x", "--format=json").out())
        .isEqualTo("[\n  {\"x\": " + json + "}\n]\n");
  }

  @Test
  void keepsColumnsOfOneNameApart() {
    assertThat(weft("sql", job, "SELECT 1 AS a, 2 AS a", "--format=csv").out())
        .isEqualTo("a,a_1\n1,2\n");
  }

  @Test
  void failsWhenAQueryFailsAfterItsFirstRows() {
    String query = "SELECT if(range < 1e6, NULL, error('late')) AS x FROM range(2000000)";
    Outcome outcome = weft("sql", job, query, "--format=csv");

    assertThat(outcome.status()).isOne();
    assertThat(outcome.err()).hasLineCount(1).contains("late");
  }

  @Test
  void saysWhatARunHoldsAndWhereItsRanksStopped() {
    assertThat(weft("info", job, "--format=csv").csv())
        .map(row -> row.get("item") + "=" + row.get("value"))
        .contains(
            "command=mpirun ./app 'two words'",
            "parameter.mode=trace",
            "start=2001-09-09T01:46:40Z",
            "duration_s=4",
            "ranks=4",
            "hosts=2",
            "host_names=n0,n1",
            "rows.messages=4",
            "source.0=synthetic: a.raw")
        .endsWith(
            "unfinished=rank 2 stopped between calls",
            "unfinished=ranks 0-1,3 stopped in MPI_Barrier");
  }

  @Test
  void summarisesAJobForOtherCommands() {
    StringWriter text = new StringWriter();
    try (Dataset data = Dataset.open(job)) {
      TallyCommand.printTop(data, 5, new PrintWriter(text));
      InfoCommand.printStops(data, new PrintWriter(text));
    }
    assertThat(text.toString().lines())
        .map(line -> line.replaceAll(" +", " "))
        .containsExactly(
            "api name calls time share mean min max bytes",
            "mpi MPI_Send 4 2 s 12.5% 500 ms 500 ms 500 ms 400 B",
            "rank 2 stopped between calls",
            "ranks 0-1,3 stopped in MPI_Barrier");
  }
}
