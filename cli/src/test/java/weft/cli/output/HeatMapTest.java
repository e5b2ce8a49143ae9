package weft.cli.output;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.traffic.BinnedMatrix;
import weft.traffic.BinnedMatrix.Cell;
import weft.traffic.Party;

class HeatMapTest {
  private static final Terminal PLAIN = new Terminal(80, 24, false);
  private static final List<Party> TWO_RANKS = List.of(new Party(0, null), new Party(1, null));

  @Test
  void shadesByTheLogarithmOfTheBytesWithSendersAsRows() {
    List<Cell> cells =
        List.of(new Cell(0, 0, 1, 1, 1), new Cell(0, 1, 0, 1, 32), new Cell(0, 1, 1, 1, 4096));

    assertThat(draw(PLAIN, TWO_RANKS, cells))
        .containsExactly("  0   1", "0 ·   ░░░░", "1 ▒▒▒▒████", "· none  1 B ░▒▓█ 4 KiB (log)");
  }

  @Test
  void shadesByMessagesWhenAllAreEmpty() {
    assertThat(draw(PLAIN, TWO_RANKS, List.of(new Cell(0, 0, 1, 3, 0))))
        .endsWith("· none  ██ 3 messages");
  }

  @Test
  void marksWhatACaptureCannotSee() {
    List<BinnedMatrix.Bin> bins =
        TWO_RANKS.stream().map(p -> new BinnedMatrix.Bin(p, p, 1, p.rank())).toList();
    StringWriter text = new StringWriter();
    new HeatMap(PLAIN, TWO_RANKS)
        .print(new BinnedMatrix(bins, List.of(new Cell(0, 0, 1, 1, 8))), new PrintWriter(text));

    assertThat(text.toString().lines())
        .endsWith("0 ?   ████", "1 ·   ?   ", "· none  ██ 8 B  ? unobservable (same adapter)");
  }

  @ParameterizedTest
  @CsvSource({"40, 24", "80, 24", "81, 200", "300, 60"})
  void fitsTheTerminalWhateverTheNames(int columns, int lines) {
    Terminal terminal = new Terminal(columns, lines, true);
    List<Party> hosts =
        IntStream.range(0, 4096)
            .mapToObj(i -> new Party(null, "a-rather-long\nname-of-a-host-" + i))
            .toList();
    int bins = new HeatMap(terminal, hosts).maxBins(4);
    List<Cell> diagonal =
        IntStream.range(0, bins).mapToObj(i -> new Cell(0, i, i, 1, 1L << (i % 40))).toList();

    List<String> drawn = draw(terminal, hosts.subList(0, bins), diagonal);

    assertThat(drawn.get(1)).contains("\033[38;5;");
    assertThat(drawn)
        .hasSize(bins + 2)
        .hasSizeLessThan(lines)
        .allMatch(line -> line.replaceAll("\033\\[[\\d;]*m", "").length() <= columns);
  }

  private static List<String> draw(Terminal terminal, List<Party> parties, List<Cell> cells) {
    List<BinnedMatrix.Bin> bins =
        parties.stream()
            .map(p -> new BinnedMatrix.Bin(p, p, 1, BinnedMatrix.Bin.NO_ADAPTER))
            .toList();
    StringWriter text = new StringWriter();
    new HeatMap(terminal, parties).print(new BinnedMatrix(bins, cells), new PrintWriter(text));
    return text.toString().lines().toList();
  }
}
