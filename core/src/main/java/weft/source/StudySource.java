package weft.source;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import weft.table.MeasurementRow;
import weft.table.RowSink;

/** A source that has nothing but measurements, which {@code reader} reads from its files. */
public record StudySource(List<InputFile> files, Consumer<StudySink> reader) implements Source {
  @Override
  public void read(HostClocks clocks, RowSink sink) {
    reader.accept(new Rows(sink));
  }

  private static final class Rows implements StudySink {
    private final RowSink sink;
    private @Nullable StudyPoint last;
    private String json = "";

    Rows(RowSink sink) {
      this.sink = sink;
    }

    @Override
    public void add(StudyPoint point, String callpath, String metric, double value) {
      if (!point.equals(last)) {
        last = point;
        json = point.json();
      }
      sink.add(new MeasurementRow(json, callpath, metric, value));
    }

    @Override
    public void warn(String message) {
      sink.warn(message);
    }
  }
}
