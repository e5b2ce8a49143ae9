package weft.learn;

import it.unimi.dsi.fastutil.objects.Object2IntLinkedOpenHashMap;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A named column of numbers or of categories. It takes four bytes a row. */
public sealed interface Feature {
  String name();

  int size();

  /** A row's value, for people. Empty if it is missing. */
  String text(int row);

  /** Null and NaN are missing values. */
  static <T> Numbers numbers(String name, List<T> rows, Function<T, @Nullable Number> value) {
    float[] values = new float[rows.size()];
    for (int row = 0; row < values.length; row++) {
      Number number = value.apply(rows.get(row));
      values[row] = number == null ? Float.NaN : number.floatValue();
    }
    return new Numbers(name, values);
  }

  /** Null and the empty text are one more category, that of missing values. */
  static <T> Categories categories(String name, List<T> rows, Function<T, @Nullable String> value) {
    return new Categories(name, rows.size(), row -> value.apply(rows.get(row)));
  }

  /** Amounts. Only their order matters to a tree, so they need no scaling. */
  final class Numbers implements Feature {
    private static final MathContext SHOWN_DIGITS = new MathContext(4);

    private final String name;
    private final float[] values;

    /** Takes over the array. NaN is a missing value. */
    public Numbers(String name, float[] values) {
      this.name = name;
      this.values = values;
    }

    @Override
    public String name() {
      return name;
    }

    @Override
    public int size() {
      return values.length;
    }

    /** Finite, or NaN. */
    public float value(int row) {
      return Math.max(-Float.MAX_VALUE / 4, Math.min(Float.MAX_VALUE / 4, values[row]));
    }

    @Override
    public String text(int row) {
      float value = value(row);
      if (Float.isNaN(value)) {
        return "";
      }
      BigDecimal exact = new BigDecimal(value);
      BigDecimal shown = value == Math.rint(value) ? exact : exact.round(SHOWN_DIGITS);
      return shown.stripTrailingZeros().toPlainString();
    }
  }

  /** Names, which have no order. */
  final class Categories implements Feature {
    private final String name;
    private final int[] codes;
    private final List<String> names;

    public Categories(String name, int size, IntFunction<@Nullable String> value) {
      this.name = name;
      codes = new int[size];
      Object2IntLinkedOpenHashMap<String> known = new Object2IntLinkedOpenHashMap<>();
      for (int row = 0; row < size; row++) {
        String text = Objects.requireNonNullElse(value.apply(row), "");
        codes[row] = known.computeIfAbsent(text, unknown -> known.size());
      }
      names = List.copyOf(known.keySet());
    }

    @Override
    public String name() {
      return name;
    }

    @Override
    public int size() {
      return codes.length;
    }

    @Override
    public String text(int row) {
      return names.get(codes[row]);
    }

    int code(int row) {
      return codes[row];
    }

    /** By code. */
    List<String> names() {
      return names;
    }
  }
}
