package weft.sweep;

import java.math.BigDecimal;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A number for each parameter, as it was typed. */
public record Point(Map<String, String> values) {
  /** For a file's name: the same however the numbers were spelled, and the options ordered. */
  String label() {
    return new TreeMap<>(values)
        .entrySet().stream()
            .map(value -> value.getKey() + "-" + plain(value.getValue()))
            .collect(Collectors.joining("_"));
  }

  static String plain(String number) {
    return new BigDecimal(number).stripTrailingZeros().toPlainString();
  }

  @Override
  public String toString() {
    return values.entrySet().stream().map(String::valueOf).collect(Collectors.joining(" "));
  }
}
