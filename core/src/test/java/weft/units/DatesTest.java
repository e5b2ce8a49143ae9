package weft.units;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DatesTest {
  private static final Dates UTC = Dates.in(null);
  private static final Dates BERLIN = Dates.in(ZoneId.of("Europe/Berlin"));

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2025-06-17T14:05:00",
        " 2025-06-17 14:05 ",
        "2025-06-17t12:05:00z",
        "2025-06-17-14:05:00",
        "2025-06-17T12:05:00.000Z",
        "2025-06-17 12:05:00,000 UTC",
        "2025-06-17 07:05:00-05:00",
        "2025-06-17 17:35:00 +0530",
        "2025-06-17 12:05:00+00",
        "2025/6/17 14:05",
        "20250617T140500",
        "20250617140500",
        "2025-06-17_14-05-00",
        "17.06.2025 14:05",
        "17/06/25 14:05",
        "6/17/2025 2:05:00\u202fPM",
        "17-Jun-2025 14:05",
        "17/Jun/2025:14:05:00 +0200",
        "June 17th, 2025 at 2:05 p.m.",
        "Tue Jun 17 14:05:00 CEST 2025",
        "Tue, 17 Jun 2025 12:05:00 GMT",
        "14:05 17 June 2025",
        "1750161900",
        "1750161900.0",
        "1750161900000",
        "1750161900000000",
        "1750161900000000000",
        "1,750,161,900",
        "1.7501619E+09"
      })
  void readsOneMomentInAnySpelling(String text) {
    assertThat(BERLIN.instant(text)).isEqualTo("2025-06-17T12:05:00Z");
  }

  @Test
  void agreesWithTheJdkOnRandomMoments() {
    Random random = new Random(1);
    for (int i = 0; i < 1000; i++) {
      Instant moment = Instant.ofEpochSecond(0, random.nextLong(4_000_000_000_000_000_000L));
      OffsetDateTime local =
          moment.atOffset(ZoneOffset.ofTotalSeconds(900 * random.nextInt(-48, 49)));
      assertThat(BERLIN.instant(DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(local)))
          .isEqualTo(moment);
    }
  }

  @Test
  void keepsTheFractionOfAnEpochTime() {
    assertThat(UTC.nanos("1750161900.25")).isEqualTo(1_750_161_900_250_000_000L);
    assertThat(UTC.nanos("1750161900250.5")).isEqualTo(1_750_161_900_250_500_000L);
  }

  @Test
  void takesTheOrderOfDayAndMonthFromAnOptionOrTheColumn() {
    assertThatThrownBy(() -> UTC.nanos("01/02/2025")).hasMessageContaining("--dates day-first");
    assertThat(UTC.with(Dates.Order.MONTH_FIRST).instant("01/02/2025"))
        .isEqualTo("2025-01-02T00:00:00Z");
    assertThat(settled("01/02/2025", "13/02/2025 10:00").instant("01/02/2025"))
        .isEqualTo("2025-02-01T00:00:00Z");
    assertThatThrownBy(() -> settled("02/13/2025", "13/02/2025").nanos("01/02/2025"))
        .isInstanceOf(Dates.AmbiguousException.class);
  }

  @Test
  void takesSmallNumbersForWhatTheirColumnShows() {
    assertThat(settled("45825.5", "45826").instant("45825.5")).isEqualTo("2025-06-17T12:00:00Z");
    assertThat(settled("45825.5", "10").nanos("45825.5")).isEqualTo(45_825_500_000_000L);
  }

  @Test
  void placesTheHoursOfAClockChange() {
    assertThat(BERLIN.instant("2025-03-30 02:30")).isEqualTo("2025-03-30T01:30:00Z");
    assertThat(BERLIN.instant("2025-10-26 02:10")).isEqualTo("2025-10-26T00:10:00Z");
    long previous = UTC.nanos("2025-10-26 00:55");
    assertThat(Dates.iso(BERLIN.nanosNear("2025-10-26 02:10", previous)))
        .isEqualTo("2025-10-26T01:10:00Z");
  }

  @Test
  void readsAZoneNameWithSeveralMeaningsOnlyInItsZone() {
    assertThatThrownBy(() -> UTC.nanos("2025-01-05 10:00 CST")).hasMessageContaining("--timezone");
    assertThat(Dates.in(ZoneId.of("America/Chicago")).instant("2025-01-05 10:00 CST"))
        .isEqualTo("2025-01-05T16:00:00Z");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "soon",
        "2025",
        "14:00",
        "Jun 17",
        "2025-02-30 10:00:00",
        "2025-06-17 25:00",
        "9999-01-01",
        "1.75E+09",
        "99999999999999999999"
      })
  void refusesWhatIsNoDate(String text) {
    assertThatThrownBy(() -> UTC.nanos(text))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("'" + text + "'");
  }

  private static Dates settled(String... cells) {
    Dates.Survey survey = UTC.survey();
    List.of(cells).forEach(survey::add);
    return survey.settled();
  }
}
