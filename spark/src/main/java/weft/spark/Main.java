package weft.spark;

import java.util.Arrays;
import java.util.stream.Stream;

/** What spark-submit starts: {@code weft archive}, with or without that word. */
public final class Main {
  private static final String ARCHIVE = "archive";

  private Main() {}

  public static void main(String[] args) {
    boolean named =
        Arrays.stream(args)
            .filter(word -> !word.startsWith("-"))
            .limit(1)
            .anyMatch(ARCHIVE::equals);
    weft.cli.Main.main(
        named
            ? args
            : Stream.concat(Stream.of(ARCHIVE), Arrays.stream(args)).toArray(String[]::new));
  }
}
