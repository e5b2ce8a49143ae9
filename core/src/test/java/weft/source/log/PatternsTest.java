package weft.source.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weft.WeftException;
import weft.table.EventRow;

class PatternsTest {
  private static final String DOWN =
      "[[pattern]]\ntype = 'link-down'\nregex = '^(?<time>\\S+) (?<node>\\S+) down'\n";
  private static final String LINE = "2025-06-17T10:00:00 sw1 down\n";

  @TempDir Path folder;

  private Logs read(String patterns, String log) {
    return read(patterns, Logs.write(folder.resolve("log"), log));
  }

  private Logs read(String patterns, Path log) {
    return Logs.read(Logs.hints(2025, null, Logs.write(folder.resolve("p.toml"), patterns)), log);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[[pattern]]\ntype = 'lane-degrade'\nregex = '^(?<time>\\S+) (?<node>\\w+)/(?<port>\\d+) → (?<peer>\\w+)/(?<peer_port>\\d+) x(?<count>\\d+)'",
        "[[patterns]]\nType = 'Lane degrade'\npattern = '(?P<timestamp>\\S+) (?P<host>\\w+)/(?P<port>\\d+) . *\\S* (?P<peer>\\w+)/(?P<peerPort>\\d+) x(?P<count>\\d+)'",
        "\uFEFF[lanes]\r\ntype = 'lane_degrade'\r\nmatch = '(?i)(?<time>\\S+) (?<node>SW\\d)(/)(?<port>\\d+) \\S+ (?<peer>[(\\w]+)\\3(?<peer_port>\\d+) X(?<count>\\d+)'",
        "prefix = '^(?<time>\\S+) '\n[types]\nsw = 'lane-degrade'\n[rules.lanes]\nregex = '^(?<node>(?<code>sw)\\d)/(?<port>\\d+) \\S+ (?<peer>\\w+)/(?<peer_port>\\d+) x(?<count>\\d+)'"
      })
  void readsPatternsHoweverTheyAreSpelled(String patterns) {
    Logs logs = read(patterns, "\uFEFF2025-06-17T10:00:00 sw1/3 → sw2/4 x7 \r\n\r\n");

    assertThat(logs.summaries()).containsExactly("lane-degrade 7 sw1 3 > sw2 4");
    assertThat(logs.warnings()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"[link-down]", "[[pattern]]\nname = 'link-down'", "[patterns.link_down]"})
  void takesAPatternsNameForItsType(String heading) {
    Logs logs = read(heading + "\nregex = '^(?<time>\\S+) (?<node>\\S+) down'", LINE);

    assertThat(logs.summaries()).containsExactly("link-down 1 sw1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "2025-06-07 17:21:28.5|",
        "2025/06/07 17:21:28,500|",
        "1749316888.5|",
        "1749316888500|",
        "1749316888500000000|%s",
        "Jun  7 17:21:28.500|",
        "7 Jun 2025 17:21:28.5|",
        "07.06.2025 17:21:28.5|",
        "250607 17:21:28.5|%y%m%d %H:%M:%S.%f",
        "6/7/2025 5:21:28.5 PM|%m/%d/%Y %I:%M:%S.%f %p",
        "07/Jun 19:21:28.5 +0200|%d/%b %T.%f %z",
        "07/06/2025 17:21:28.500|dd/MM/yyyy HH:mm:ss.SSS"
      })
  void readsTimesWithOrWithoutAFormat(String time, String format) {
    String key = format == null ? "" : "time_format = '" + format + "'\n";
    Logs logs = read(key + DOWN.replace("^(?<time>\\S+)", "^(?<time>.*)"), time + " sw1 down\n");

    assertThat(logs.times()).containsExactly("2025-06-07T17:21:28.500Z");
  }

  @Test
  void guessesNoOrderOfDayAndMonth() {
    Logs logs =
        read(DOWN.replace("^(?<time>\\S+)", "^(?<time>.*)"), "01/02/2025 10:00:00 sw1 down\n");

    assertThat(logs.events()).isEmpty();
    assertThat(logs.warnings()).singleElement().asString().contains("time_format", "01/02/2025");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "'link-down'|'link-dwn'|p.toml:2: type: 'link-dwn' is none of link-down, link-up",
        "\\S+) down|\\S+ down|p.toml:3: regex: not a regular expression",
        "<time>|<when>|p.toml:3: regex: it has no group for the time",
        "regex|regx|p.toml:3: regx: unknown key",
        "type = 'link-down'|``|p.toml:3: regex: its pattern has no type",
        "type = 'link-down'|prefix = 'x'|p.toml:2: prefix: it belongs at the top",
        "type = 'link-down'|type = link-down|p.toml:2: not TOML",
        "[[pattern]]|time_format = '%Q'|p.toml:1: time_format: %Q is unknown"
      })
  void namesAMistakeWithItsLine(String right, String wrong, String message) {
    assertThatThrownBy(() -> read(DOWN.replace(right, wrong), LINE))
        .isInstanceOf(WeftException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @ValueSource(strings = {"(.*a){25}b", ".*a.*a.*a.*a.*a.*a.*a.*ab", "(a|aa)+(?<x>a)\\k<x>b"})
  void refusesAnExpressionThatBacktracksWithoutEnd(String tail) {
    assertThatThrownBy(
            () ->
                read(
                    DOWN.replace(" down'", " " + tail + "'"),
                    "2025-06-17T10:00:00 sw1 " + "a".repeat(300)))
        .isInstanceOf(WeftException.class)
        .hasMessageContainingAll("p.toml:3", "backtracks without end on line 1");
  }

  @Test
  void skipsALongLineAndRefusesAnEndlessOne() throws IOException {
    Logs logs = read(DOWN, LINE + LINE.strip() + "x".repeat(1 << 20) + "\n" + LINE);
    Path endless = folder.resolve("endless.gz");
    Files.write(endless, gzip(LINE));
    byte[] more = gzip("x".repeat(1 << 20));
    for (int i = 0; i < 70; i++) {
      Files.write(endless, more, StandardOpenOption.APPEND);
    }

    assertThat(logs.events()).hasSize(2);
    assertThat(logs.warnings())
        .singleElement()
        .asString()
        .contains("1 of 3 lines", "line 2")
        .hasSizeLessThan(400);
    assertThatThrownBy(() -> read(DOWN, endless))
        .hasMessageContaining("line 2 is longer than 64 MiB");
  }

  /** More hosts than are remembered, and more lines than are matched at once. */
  @Test
  void keepsTheOrderOfManyLinesFromManyHosts() {
    List<String> hosts = IntStream.range(0, 80_000).mapToObj(i -> "n" + i % 40_000).toList();
    StringBuilder log = new StringBuilder();
    hosts.forEach(host -> log.append(LINE.replace("sw1", host)));

    assertThat(read(DOWN, log.toString()).events().stream().map(EventRow::node).toList())
        .isEqualTo(hosts);
  }

  @Test
  void keepsWhatACutOffFileHolds() throws IOException {
    byte[] whole = gzip(LINE.repeat(1000));
    Logs logs =
        read(DOWN, Files.write(folder.resolve("cut.gz"), Arrays.copyOf(whole, whole.length - 4)));

    assertThat(logs.events()).hasSize(1000);
    assertThat(logs.warnings()).singleElement().asString().contains("cut off");
  }

  @Test
  void findsTheCommonestUnmatchedLinesAmongManyRareOnes() {
    StringBuilder log = new StringBuilder(LINE);
    for (int i = 0; i < 10_000; i++) {
      Integer.toString(i).chars().forEach(digit -> log.append((char) ('g' + digit - '0')));
      log.append(i % 10 == 0 ? "\nfan " + i + " is slow\n" : "\n");
    }

    assertThat(read(DOWN, log.toString()).warnings())
        .singleElement()
        .asString()
        .contains("11,000 of 11,001 lines", ": at least 1,000 like line 3 \"fan 0 is slow\"");
  }

  @Test
  void putsTheUsersPatternsBeforeThoseOfABuiltInFormat() {
    Logs logs =
        read(
            "type = 'throttle'\nregex = '^(?<time>.{15}) (?<node>\\S+) guard: '",
            "Jun  7 10:00:00 n1 guard: slowed\nJun  7 10:00:01 n2 kernel: mlx5_core 0000:63:00.1 ib0: Link down\n");

    assertThat(logs.summaries()).containsExactly("throttle 1 n1", "link-down 1 n2");
  }

  @Test
  void readsTheExampleForCray() {
    Path example = Path.of("../examples/cray-logs");
    var hints = Logs.hints(null, null, example.resolve("patterns.toml"));
    Logs logs =
        Logs.read(
            hints,
            example.resolve("synthetic-netwatch.log"),
            example.resolve("synthetic-nlrd.log"));

    assertThat(logs.summaries())
        .containsExactly(
            "link-recovery 1 c0-0c0s1g0 23 > c1-0c0s1g0 45",
            "lane-degrade 1 c0-0c0s1g0 23 > c1-0c0s1g0 45",
            "link-error 12 c0-0c0s1g0 23 > c1-0c0s1g0 45",
            "link-down 1 c0-0c0s1g0 23 > c1-0c0s1g0 45",
            "throttle 1",
            "congestion 1 c2-1c0s4n1",
            "congestion 1 c2-1c0s5n0");
    assertThat(logs.warnings()).isEmpty();
  }

  private static byte[] gzip(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(StandardCharsets.UTF_8));
    }
    return bytes.toByteArray();
  }
}
