package weft.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import weft.run.RunWriter;
import weft.table.EndpointRow;
import weft.table.ProfileRow;
import weft.table.Row;

/** A synthetic job of a scaling study, with four ranks on each host. */
final class StudyJob {
  private final int ranks;
  private final double wallS;
  private final List<Row> calls = new ArrayList<>();
  private final Map<String, String> parameters = new HashMap<>();
  private String format = "recording";
  private int killed;

  StudyJob(int ranks, double wallS) {
    this.ranks = ranks;
    this.wallS = wallS;
  }

  StudyJob format(String name) {
    format = name;
    return this;
  }

  StudyJob parameter(String name, Object value) {
    parameters.put(name, value.toString());
    return this;
  }

  StudyJob killed(int count) {
    killed = count;
    return this;
  }

  /** Each rank makes the call twice, and moves 100 bytes if it names a file. */
  StudyJob call(String api, String name, @Nullable String file, IntToDoubleFunction seconds) {
    return add(api, name, file, seconds, false);
  }

  StudyJob nestedCall(String api, String name, @Nullable String file, double seconds) {
    return add(api, name, file, rank -> seconds, true);
  }

  StudyJob sumOverRanks(String api, String name, double seconds) {
    calls.add(row(null, api, name, "/shared", seconds, false));
    return this;
  }

  /** Runs with different names count as different executions. */
  Path write(Path run) {
    try (RunWriter writer = RunWriter.create(run, List.of(), parameters, false)) {
      writer.addSource(
          format,
          List.of(),
          DigestUtils.sha256Hex(String.valueOf(run.getFileName())),
          sink -> {
            for (int rank = 0; rank < ranks; rank++) {
              String host = "node" + rank / 4;
              sink.add(
                  new EndpointRow(
                      rank,
                      "1",
                      rank,
                      host,
                      null,
                      null,
                      null,
                      0L,
                      ns(wallS),
                      rank >= killed,
                      null));
            }
            calls.forEach(sink::add);
          });
      writer.commit();
    }
    return run;
  }

  private StudyJob add(
      String api, String name, @Nullable String file, IntToDoubleFunction seconds, boolean nested) {
    for (int rank = 0; rank < ranks; rank++) {
      if (seconds.applyAsDouble(rank) > 0) {
        calls.add(row(rank, api, name, file, seconds.applyAsDouble(rank), nested));
      }
    }
    return this;
  }

  private static ProfileRow row(
      @Nullable Integer rank,
      String api,
      String name,
      @Nullable String file,
      double seconds,
      boolean nested) {
    Long bytes = file == null ? null : 100L;
    return new ProfileRow(
        rank, null, null, api, name, null, file, 2, ns(seconds), null, null, bytes, nested, false);
  }

  private static long ns(double seconds) {
    return Math.round(seconds * 1e9);
  }
}
