package weft.units;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UnitsTest {
  @ParameterizedTest
  @CsvSource({
    "100ms, 100000000",
    "' 2.5 S ', 2500000000",
    ".5, 500000000",
    "1e-3, 1000000",
    "3µs, 3000",
    "10min, 600000000000",
    "1h, 3600000000000",
    "0, 0"
  })
  void readsTimes(String typed, long nanoseconds) {
    assertThat(Quantities.nanoseconds(typed)).isEqualTo(nanoseconds);
  }

  @ParameterizedTest
  @CsvSource({"512KiB, 524288", "2GB, 2000000000", "1.5 m, 1572864", "7, 7"})
  void readsSizes(String typed, long bytes) {
    assertThat(Quantities.bytes(typed)).isEqualTo(bytes);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "ms", "-1s", "1,5s", "1.2.3", "5GB", "NaN"})
  void showsHowATimeIsWrittenWhenGivenSomethingElse(String typed) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Quantities.nanoseconds(typed))
        .withMessageContainingAll("'" + typed + "'", "100ms");
  }

  @Test
  void refusesWhatDoesNotFit() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Quantities.bytes("1e30"))
        .withMessageContaining("too large");
  }

  @ParameterizedTest
  @CsvSource({
    "0, 0 s",
    "4.2e-8, 42 ns",
    "0.0012345, 1.23 ms",
    "0.9996, 1 s",
    "-0.25, -250 ms",
    "7200, 7200 s"
  })
  void writesTimesWithThreeDigits(double seconds, String text) {
    assertThat(Human.seconds(seconds)).isEqualTo(text);
  }

  @Test
  void writesSizesInPowersOfTwoAndRatesInPowersOfTen() {
    assertThat(Human.bytes(0)).isEqualTo("0 B");
    assertThat(Human.bytes(1023)).isEqualTo("1023 B");
    assertThat(Human.bytes(3 << 19)).isEqualTo("1.5 MiB");
    assertThat(Human.bytesPerSecond(25e9)).isEqualTo("25 GB/s");
    assertThat(Human.number(12_345)).isEqualTo("12.3k");
  }

  @Test
  void writesCountsExactlyAndNeverShowsASmallShareAsNone() {
    assertThat(Human.count(1_234_567, "call")).isEqualTo("1,234,567 calls");
    assertThat(Human.count(1, "call")).isEqualTo("1 call");
    assertThat(Human.share(0.256)).isEqualTo("25.6%");
    assertThat(Human.share(1e-9)).isEqualTo("<0.1%");
    assertThat(Human.share(0)).isEqualTo("0.0%");
  }
}
