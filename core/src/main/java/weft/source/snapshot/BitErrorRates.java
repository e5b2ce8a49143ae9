package weft.source.snapshot;

import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import weft.table.EventType;

/** The bit error rates of one port. The most telling one that is past its limit is an event. */
final class BitErrorRates {
  /** A table whose columns are numbered: a coefficient, and then a negative power of ten. */
  private static final String NUMBERED = "PHY_DB16";

  /** The table of the older test, which has one rate. */
  private static final String TESTED = "BER_TEST";

  private enum Rate {
    SYMBOL("SymbolBER", 16, 1e-12, "error"),
    EFFECTIVE("EffectiveBER", 14, 1e-12, "error"),
    // Before error correction, where many errors are normal.
    RAW("RawBER", 12, 1e-5, "warning");

    final String code;
    final int field;
    final double limit;
    final String severity;

    Rate(String code, int field, double limit, String severity) {
      this.code = code;
      this.field = field;
      this.limit = limit;
      this.severity = severity;
    }

    String column() {
      return code.toLowerCase(Locale.ROOT);
    }
  }

  private final String guid;
  private final Map<Rate, Double> rates = new EnumMap<>(Rate.class);

  BitErrorRates(String guid) {
    this.guid = guid;
  }

  /** Columns are named as {@link PortCounter#plain} gives them. */
  static boolean areIn(String table, Set<String> columns) {
    return table.equals(NUMBERED)
        || table.equals(TESTED)
        || columns.contains("ber")
        || Stream.of(Rate.values()).anyMatch(rate -> columns.contains(rate.column()));
  }

  String guid() {
    return guid;
  }

  /** {@code cells} gives a column's text, which is empty if the table lacks it. */
  void take(String table, UnaryOperator<String> cells) {
    for (Rate rate : Rate.values()) {
      put(rate, cells.apply(rate.column()));
      String coefficient = cells.apply("field" + rate.field);
      String power = cells.apply("field" + (rate.field + 1));
      if (table.equals(NUMBERED) && Readings.value(coefficient) > 0 && Readings.value(power) > 0) {
        put(rate, Readings.value(coefficient) + "e-" + Readings.value(power));
      }
    }
    put(Rate.SYMBOL, cells.apply(table.equals(TESTED) ? "value" : "ber"));
  }

  void report(Socket socket, Readings readings) {
    for (Rate rate : Rate.values()) {
      double value = rates.getOrDefault(rate, 0.0);
      if (value > rate.limit) {
        String text =
            String.format(Locale.ROOT, "%s is %.1e, above %.0e", rate.code, value, rate.limit);
        readings.event(socket, EventType.LINK_ERROR, rate.severity, rate.code, text);
        return;
      }
    }
  }

  private void put(Rate rate, String text) {
    if (!text.isEmpty() && !text.equals("N/A") && !text.equals("NA")) {
      double value = Double.parseDouble(text.replace(',', '.'));
      // The older test may give the number of bits for each error.
      rates.merge(rate, value > 1 ? 1 / value : value, Math::max);
    }
  }
}
