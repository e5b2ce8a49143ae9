package weft.cli.output;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ProgressLinesTest {
  @Test
  void waitsTwiceAsLongForEachLine() {
    StringWriter err = new StringWriter();
    AtomicLong clockNs = new AtomicLong();
    ProgressLines lines = new ProgressLines("step", new PrintWriter(err), clockNs::get);
    for (int second = 1; second <= 20; second++) {
      clockNs.set(second * 1_000_000_000L);
      lines.show(second, 20);
    }

    assertThat(err.toString().lines())
        .containsExactly(
            "weft: 2 of 20 steps done", "weft: 6 of 20 steps done", "weft: 14 of 20 steps done");
  }
}
