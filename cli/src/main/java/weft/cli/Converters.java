package weft.cli;

import java.util.function.ToLongFunction;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;
import weft.units.Quantities;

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

  private static long parse(ToLongFunction<String> parser, String text) {
    try {
      return parser.applyAsLong(text);
    } catch (IllegalArgumentException e) {
      throw new TypeConversionException(e.getMessage());
    }
  }
}
