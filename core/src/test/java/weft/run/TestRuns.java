package weft.run;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import weft.table.EndpointRow;
import weft.table.Row;
import weft.table.RowSink;

/** Synthetic runs for tests. */
public final class TestRuns {
  private TestRuns() {}

  public static Path write(Path run, Consumer<RowSink> rows) {
    try (RunWriter writer = RunWriter.create(run, List.of(), Map.of(), false)) {
      writer.addSource("synthetic", List.of(), "", rows);
      writer.commit();
    }
    return run;
  }

  /** An endpoint as a capture knows it: by its address, which also stands for its host. */
  public static EndpointRow captured(int id, String job, Integer rank, String address) {
    return new EndpointRow(id, job, rank, address, address, null, null, null, null, null, null);
  }

  /** Writes the rows as a run in {@code folder} and opens it. */
  public static Dataset open(Path folder, List<? extends Row> rows) {
    return Dataset.open(write(folder.resolve("synthetic.weft"), sink -> rows.forEach(sink::add)));
  }
}
