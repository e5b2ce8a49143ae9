package weft.source.log;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.source.LogHints;

class TimelineTest {
  private static final String EVENT = "cxi_core 0000:c3:00.0: cxi3[hsn3] CXI_EVENT_LINK_DOWN\n";

  @TempDir Path folder;

  /** Each stamp is a day, with a time if it needs one. */
  private Path log(String name, String stamps) {
    return Logs.write(
        folder.resolve(name),
        Arrays.stream(stamps.split(", "))
            .map(stamp -> stamp + (stamp.contains(":") ? "" : " 12:00:00") + " n1 kernel: " + EVENT)
            .collect(Collectors.joining()));
  }

  private static Path modified(Path file, String time) throws IOException {
    return Files.setLastModifiedTime(file, FileTime.from(Instant.parse(time)));
  }

  private static String years(Logs logs) {
    return logs.times().stream().map(time -> time.substring(2, 4)).collect(Collectors.joining(" "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Dec 31, Jan 1, Dec 31, Jan 2|25 26 25 26",
        "Jan 1, Dec 31, Jan 1|25 24 25",
        "Jan 10, Oct 3, Feb 1, Nov 1, Jan 5|25 25 26 26 27",
        "Jun 3, Mar 1, Aug 9|25 25 25",
        "Jan 1, Jan 11, Jan 1|25 25 25"
      })
  void countsYearsFromTheFirstLine(String stamps, String years) {
    Logs logs = Logs.read(Logs.IN_2025, log("messages", stamps));

    assertThat(years(logs)).isEqualTo(years);
    assertThat(logs.warnings()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"2025-01-01, 2026-01-01", "2025-11-01, 2026-03-01", "2025-12-25, 2026-01-06"})
  void datesAShuffledLogAsTheSortedOne(LocalDate from, LocalDate to) {
    List<LocalDate> days = new ArrayList<>(from.datesUntil(to).toList());
    Collections.shuffle(days, new Random(1));
    DateTimeFormatter syslog = DateTimeFormatter.ofPattern("MMM ppd", Locale.US);
    Path file =
        log("messages", days.stream().map(syslog::format).collect(Collectors.joining(", ")));

    assertThat(Logs.read(Logs.hints(days.get(0).getYear(), null), file).times())
        .isEqualTo(days.stream().map(day -> day + "T12:00:00Z").toList());
  }

  @ParameterizedTest
  @CsvSource({"messages.1, messages", "messages-20251231, messages", "host-a, host-b"})
  void carriesTheNewYearAcrossFilesInAnyOrder(String older, String newer) {
    Path december = log(older, "Dec 20, Dec 31");
    Path january = log(newer, "Jan 1, Jan 9");

    assertThat(years(Logs.read(Logs.IN_2025, january, december))).isEqualTo("26 26 25 25");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "messages|Dec 30, Jan 2|22 23|modification time",
        "messages|Jun 1, Jul 1|22 22|modification time",
        "messages|Jan 5, Sep 1, Jan 6|22 22 23|modification time",
        "messages|Feb 28, Feb 29|20 20|modification time",
        "messages-20190103|Dec 27, Dec 31|18 18|name",
        "messages-2018-12.log|Dec 27, Jan 1|18 19|name",
        "messages.2017|Mar 1, Dec 1|17 17|name"
      })
  void infersTheYearAndSaysSo(String name, String stamps, String years, String basis)
      throws IOException {
    Logs logs = Logs.read(LogHints.NONE, modified(log(name, stamps), "2023-03-05T00:00:00Z"));

    assertThat(years(logs)).isEqualTo(years);
    assertThat(logs.warnings())
        .singleElement()
        .asString()
        .contains("20" + years.substring(0, 2), basis, "--year");
  }

  @Test
  void skipsTheLeapDayOfAYearThatHasNone() {
    Logs logs = Logs.read(Logs.IN_2025, log("messages", "Feb 28, Feb 29, Mar 1"));

    assertThat(logs.times()).containsExactly("2025-02-28T12:00:00Z", "2025-03-01T12:00:00Z");
    assertThat(logs.warnings())
        .singleElement()
        .asString()
        .contains("29 February", "--year", "line 2");
  }

  @Test
  void followsTheClockThroughBothItsChanges() {
    Path file =
        log(
            "messages",
            "Mar 30 01:59:00, Mar 30 03:00:00, Oct 26 02:10:00, Oct 26 02:50:00, Oct 26 02:49:58,"
                + " Oct 26 02:05:00, Oct 26 02:55:00, Oct 26 03:00:00");

    assertThat(Logs.read(Logs.hints(2025, "Europe/Berlin"), file).times())
        .extracting(time -> time.substring(11, 19))
        .containsExactly(
            "00:59:00",
            "01:00:00",
            "00:10:00",
            "00:50:00",
            "00:49:58",
            "01:05:00",
            "01:55:00",
            "02:00:00");
  }

  @Test
  void countsUptimesBackFromWhenTheFileWasSavedAndSaysSo() throws IOException {
    Path file =
        Logs.write(
            folder.resolve("dmesg"),
            "a: [  100.500000] "
                + EVENT
                + "b: [    7.000000] "
                + EVENT
                + "a: [  160.500000] usb 1-1: new device\n");
    Logs logs = Logs.read(LogHints.NONE, modified(file, "2023-03-05T12:00:00Z"));

    assertThat(logs.times()).containsExactly("2023-03-05T11:59:00Z", "2023-03-05T12:00:00Z");
    assertThat(logs.warnings().get(0))
        .contains("unknown boot", "2023-03-05T12:00:00Z", "--at", "dmesg -T");
  }

  @Test
  void datesUptimesByTheLineThatSetsTheClock() {
    String boot =
        "[    2.000000] rtc_cmos 00:00: setting system clock to 2025-06-07T17:21:28 UTC (1749316888)\n";
    Logs logs =
        Logs.read(
            LogHints.NONE, Logs.write(folder.resolve("dmesg"), boot + "[   62.250000] " + EVENT));

    assertThat(logs.times()).containsExactly("2025-06-07T17:22:28.250Z");
    assertThat(logs.warnings()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"'n1: ', n1", "'n1: kernel: ', n1", "'kernel: ',", "'',"})
  void saysHowItDatedLinesWithoutAnyTime(String prefix, String host) {
    LogHints hints =
        new LogHints(null, null, Instant.parse("2025-01-02T03:04:05Z"), List.of(), null);
    Logs logs = Logs.read(hints, Logs.write(folder.resolve("lines"), prefix + EVENT));

    assertThat(logs.times()).containsExactly("2025-01-02T03:04:05Z");
    assertThat(logs.events().get(0).node()).isEqualTo(host);
    assertThat(logs.warnings()).singleElement().asString().contains("no time", "--at");
  }
}
