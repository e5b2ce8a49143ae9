package weft.diagnose;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import weft.run.RunWriter;
import weft.table.CounterRow;
import weft.table.EndpointRow;
import weft.table.ProfileRow;
import weft.table.Row;

/** Writes a synthetic job as profile mode would. Times are in milliseconds. */
public final class Totalled {
  public static final long MS = 1_000_000;

  private final List<Row> rows = new ArrayList<>();
  private final int ranks;
  private final long runMs;

  /** Rank {@code r} runs on host {@code n(r / perHost)}, with the pid {@code 100 + r}. */
  public Totalled(int ranks, int perHost, long runMs) {
    this.ranks = ranks;
    this.runMs = runMs;
    for (int rank = 0; rank < ranks; rank++) {
      String host = "n" + rank / perHost;
      rows.add(
          new EndpointRow(
              rank, "1", rank, host, null, 100 + rank, "app", 0L, runMs * MS, true, null));
    }
  }

  /** Equally long calls of so many bytes each. A rank of null stands for the sum over ranks. */
  public Totalled calls(Integer rank, String api, String name, long calls, long bytes, double ms) {
    long ns = Math.round(ms * MS);
    Long each = calls == 0 ? null : ns / calls;
    boolean mpi = api.equals("mpi");
    return add(
        new ProfileRow(
            rank,
            0L,
            runMs * MS,
            api,
            name,
            mpi ? "step (app.c:9)" : "save (app.c:20)",
            mpi ? null : "/scratch/out." + rank,
            calls,
            ns,
            each,
            each,
            bytes == 0 ? null : calls * bytes,
            false,
            false));
  }

  public Totalled each(String api, String name, long calls, long bytes, double ms) {
    for (int rank = 0; rank < ranks; rank++) {
      calls(rank, api, name, calls, bytes, ms);
    }
    return this;
  }

  /** By rank, the time in ten barriers. */
  public Totalled barriers(double... ms) {
    for (int rank = 0; rank < ranks; rank++) {
      calls(rank, "mpi", "MPI_Barrier", 10, 0, ms[rank % ms.length]);
    }
    return this;
  }

  /** By rank, the time in ten writes of 1 MiB. */
  public Totalled writes(double... ms) {
    for (int rank = 0; rank < ranks; rank++) {
      calls(rank, "posix", "write", 10, 1 << 20, ms[rank % ms.length]);
    }
    return this;
  }

  public Totalled counter(String host, String device, String name, long increase) {
    return add(new CounterRow(host, device, name, 0, 0))
        .add(new CounterRow(host, device, name, runMs * MS, increase));
  }

  public Totalled add(Row row) {
    rows.add(row);
    return this;
  }

  public Path write(Path run) {
    return write(run, Map.of());
  }

  public Path write(Path run, Map<String, String> parameters) {
    try (RunWriter writer = RunWriter.create(run, List.of(), parameters, false)) {
      writer.addSource("synthetic", List.of(), "", sink -> rows.forEach(sink::add));
      writer.commit();
    }
    return run;
  }
}
