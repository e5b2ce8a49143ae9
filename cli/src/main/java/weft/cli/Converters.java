package weft.cli;

import java.util.function.Function;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;
import weft.record.Throttle;
import weft.units.Quantities;
import weft.units.Rates;

/** Option values with units. */
final class Converters {
  private Converters() {}

  static final class Nanoseconds implements ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
      return parse(Quantities::nanoseconds, text);
    }
  }

  static final class Bytes implements ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
      return parse(Quantities::bytes, text);
    }
  }

  static final class ThrottleRate implements ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
      long rate = parse(typed -> Math.round(Rates.bytesPerSecond(typed.strip())), text);
      if (rate < Throttle.MIN_BYTES_PER_SECOND) {
        throw new TypeConversionException(
            "'" + text + "' is below 1kB/s; give a rate such as 200MB/s");
      }
      return rate;
    }
  }

  /** Makes a parser's objection picocli's, which then names the option. */
  static <T> T parse(Function<String, T> parser, String text) {
    try {
      return parser.apply(text);
    } catch (IllegalArgumentException e) {
      throw new TypeConversionException(e.getMessage());
    }
  }
}
