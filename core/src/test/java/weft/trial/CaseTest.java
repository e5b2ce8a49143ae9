package weft.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import weft.table.EndpointRow;
import weft.table.Row;
import weft.table.RowSink;

class CaseTest {
  static LongStream seeds() {
    return LongStream.range(0, Cause.values().length);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void theRowsShowALossWithinTheCausesRange(long seed) {
    Case made = Case.of(seed);
    double planted = seconds(made.recording());
    double lost = planted - seconds(made.draft().run(made.strength(), false, 0));

    Cause cause = Cause.of(seed);
    double least = cause == Cause.NONE ? 0 : Cause.LEAST_SEVERITY;
    assertThat(lost / planted).isBetween(least, cause.mostSeverity);
    assertThat(made.truth().lostSeconds()).isCloseTo(lost, within(1e-9));
  }

  @Test
  void aSeedGivesTheSameCase() {
    Case one = Case.of(1);
    Case other = Case.of(1);

    assertThat(other.truth()).isEqualTo(one.truth());
    assertThat(rows(other.recording()).equals(rows(one.recording()))).isTrue();
  }

  private static double seconds(Recording recording) {
    return rows(recording).stream()
            .filter(EndpointRow.class::isInstance)
            .map(EndpointRow.class::cast)
            .filter(row -> "app".equals(row.program()))
            .mapToLong(row -> Objects.requireNonNull(row.endNs()) - Sampler.EPOCH_NS)
            .max()
            .orElseThrow()
        / 1e9;
  }

  private static List<Row> rows(Recording recording) {
    List<Row> rows = new ArrayList<>();
    recording.writeRows(
        new RowSink() {
          @Override
          public void add(Row row) {
            rows.add(row);
          }

          @Override
          public void warn(String message) {
            throw new AssertionError(message);
          }
        });
    return rows;
  }
}
