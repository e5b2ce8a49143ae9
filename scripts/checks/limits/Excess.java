package weft.run;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Usage: Excess FOLDER... Overdoes one thing at a time in each folder's samples of text. */
final class Excess {
  private static final List<String> NUMBERS =
      List.of("2147483647", "9223372036854775807", "99999999999999999999");
  private static final List<String> RUNS = List.of(" ", "1", "[", "a,");
  private static final int[] RUN_CHARS = {4000, 60_000};
  private static final int NUMBER_PLACES = 40;
  private static final int RUN_PLACES = 4;
  private static final double MOST_CPU_S = 2;

  private final Set<String> faults = new HashSet<>();
  private int inputs;

  public static void main(String[] folders) throws IOException {
    Excess excess = new Excess();
    for (String folder : folders) {
      excess.check(Path.of(folder));
    }
    System.out.println(excess.inputs + " inputs, " + excess.faults.size() + " faults");
    System.exit(excess.faults.isEmpty() ? 0 : 1);
  }

  private void check(Path folder) throws IOException {
    String name = folder.getFileName().toString();
    FuzzTarget target = new FuzzTarget(name, Path.of(name));
    try (Stream<Path> samples = Files.list(folder)) {
      for (Path sample : samples.sorted().toList()) {
        String text = Files.readString(sample, StandardCharsets.ISO_8859_1);
        if (text.indexOf('\0') >= 0) {
          continue;
        }
        for (MatchResult number : spread("\\d+", text, NUMBER_PLACES)) {
          for (String huge : NUMBERS) {
            offer(target, name, text, number.start(), number.end(), huge);
          }
        }
        for (MatchResult word : spread("\\w+", text, RUN_PLACES)) {
          for (String unit : RUNS) {
            for (int chars : RUN_CHARS) {
              offer(target, name, text, word.end(), word.end(), unit.repeat(chars / unit.length()));
            }
          }
        }
      }
    }
  }

  /** At most so many matches, from all over the text. */
  private static List<MatchResult> spread(String expression, String text, int most) {
    List<MatchResult> all = Pattern.compile(expression).matcher(text).results().toList();
    int count = Math.min(most, all.size());
    List<MatchResult> some = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      some.add(all.get((2 * i + 1) * all.size() / (2 * count)));
    }
    return some;
  }

  private void offer(FuzzTarget target, String name, String text, int from, int to, String change)
      throws IOException {
    if (faults.contains(name + " is slow")) {
      return;
    }
    byte[] input =
        (text.substring(0, from) + change + text.substring(to))
            .getBytes(StandardCharsets.ISO_8859_1);
    inputs++;
    double start = cpuSeconds();
    String fault = "";
    try {
      target.accept(input);
    } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
      fault =
          e.getClass().getSimpleName()
              + Stream.of(e.getStackTrace())
                  .filter(at -> at.getClassName().startsWith("weft."))
                  .limit(2)
                  .toList();
    }
    if (fault.isEmpty() && cpuSeconds() - start > MOST_CPU_S) {
      fault = name + " is slow";
    }
    if (!fault.isEmpty() && faults.add(fault)) {
      Path kept = Path.of(System.getProperty("weft.home"), ".build/fuzz/findings", name);
      Path file = Files.write(Files.createDirectories(kept).resolve("excess-" + inputs), input);
      System.out.println("FAILED: " + fault + ", on " + file);
    }
  }

  private static double cpuSeconds() {
    return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() / 1e9;
  }
}
