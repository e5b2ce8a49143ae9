package weft.units;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a date that is a bare number counts. */
enum NumericDates {
  /** Seconds, ms, us or ns since 1970, told by their size; a small number is no date. */
  EPOCH,
  /** The same in a column of dates, where a small number is seconds too. */
  ANY_EPOCH,
  /** A spreadsheet's days since 1900, in local time. */
  SERIAL;

  private static final LocalDateTime SERIAL_ZERO = LocalDateTime.of(1899, 12, 30, 0, 0);
  // 1990 and 2100.
  private static final int FIRST_SERIAL = 32_874;
  private static final int LAST_SERIAL = 73_051;
  private static final int SECONDS_PER_DAY = 86_400;
  private static final int FEWEST_EPOCH_DIGITS = 9;
  private static final int SECONDS_DIGITS = 10;
  private static final int MAX_DIGITS = 19;
  private static final Pattern COMPACT_DAY =
      Pattern.compile("(19|20)\\d\\d(0[1-9]|1[0-2])(0[1-9]|[12]\\d|3[01])(\\d{4}|\\d{6})?");
  private static final Pattern SCIENTIFIC = Pattern.compile("\\d([.,]\\d+)?[eE]\\+?\\d\\d?");
  private static final Pattern GROUPED =
      Pattern.compile("\\d{1,3}([,.'\u2019_\\h])\\d{3}(\\1\\d{3}){2,}([.,]\\d+)?");

  /** Digits, perhaps with decimals. */
  static boolean isNumber(String text) {
    int whole = WrittenDate.endOfDigits(text, 0);
    return whole > 0
        && (whole == text.length()
            || (".,".indexOf(text.charAt(whole)) >= 0
                && WrittenDate.endOfDigits(text, whole + 1) == text.length()));
  }

  static boolean isSerial(String number) {
    int days = WrittenDate.endOfDigits(number, 0) == 5 ? Integer.parseInt(number, 0, 5, 10) : 0;
    return days >= FIRST_SERIAL && days <= LAST_SERIAL;
  }

  /** Null for any other form. */
  @Nullable WrittenDate read(String text) {
    if (!isNumber(text)) {
      String plain = plain(text);
      return plain == null ? null : read(plain);
    }
    int digits = WrittenDate.endOfDigits(text, 0);
    if (digits > MAX_DIGITS || (digits != SECONDS_DIGITS && isCompactDay(text))) {
      return null;
    }
    if (this == SERIAL && isSerial(text)) {
      // Spreadsheets show too few decimals for less than a second.
      long seconds = Math.round(Double.parseDouble(text.replace(',', '.')) * SECONDS_PER_DAY);
      return new WrittenDate(SERIAL_ZERO.plusSeconds(seconds), null);
    }
    if (this == EPOCH && digits < FEWEST_EPOCH_DIGITS) {
      return null;
    }
    // Each finer unit adds three digits.
    int whole = digits - 3 * Math.max(0, (digits - FEWEST_EPOCH_DIGITS) / 3);
    String fraction =
        digits == text.length()
            ? text.substring(whole)
            : text.substring(whole, digits) + text.substring(digits + 1);
    return new WrittenDate(
        LocalDateTime.ofEpochSecond(
            Long.parseLong(text, 0, whole, 10),
            WrittenDate.nanosOf(fraction, 0, fraction.length()),
            ZoneOffset.UTC),
        ZoneOffset.UTC);
  }

  private static boolean isCompactDay(String text) {
    return text.length() % 2 == 0 && COMPACT_DAY.matcher(text).matches();
  }

  private static @Nullable String plain(String text) {
    Matcher grouped = GROUPED.matcher(text);
    if (grouped.matches()) {
      return text.replace(grouped.group(1), "");
    }
    if (!SCIENTIFIC.matcher(text).matches()) {
      return null;
    }
    BigDecimal number = new BigDecimal(text.replace(',', '.'));
    if (number.scale() < 0 && number.precision() < FEWEST_EPOCH_DIGITS - 1) {
      throw new Dates.AmbiguousException(
          "'" + text + "' is a time that has lost its last digits; save it with all of them");
    }
    return number.toPlainString();
  }
}
