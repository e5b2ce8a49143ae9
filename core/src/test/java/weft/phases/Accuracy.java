package weft.phases;

import java.util.List;
import java.util.stream.IntStream;
import weft.phases.SyntheticProgram.Truth;

/**
 * How often the phases of random programs are found. To measure, run it with a first seed and a
 * number of programs; it prints each miss.
 *
 * @param named programs whose every occurrence has the right pattern and shape, in the right order
 * @param exact those of them in which each occurrence also has exactly its own data messages
 */
record Accuracy(int programs, int named, int exact) {
  static Accuracy measure(long firstSeed, int programs, StringBuilder misses) {
    int named = 0;
    int exact = 0;
    for (long seed = firstSeed; seed < firstSeed + programs; seed++) {
      SyntheticProgram program = RandomPrograms.draw(seed);
      List<Stretch> found =
          Detector.detect(program.sends()).stream()
              .filter(s -> !s.form().is(Pattern.SYNC))
              .toList();
      List<Truth> truth = program.truth();
      List<String> expected = truth.stream().map(t -> t.pattern() + " " + t.shape()).toList();
      List<String> actual =
          found.stream().map(s -> s.form().pattern().label() + " " + s.form().shape()).toList();
      List<Long> expectedSends = truth.stream().map(Truth::messages).toList();
      List<Long> actualSends = found.stream().map(Accuracy::dataSends).toList();
      named += actual.equals(expected) ? 1 : 0;
      if (actual.equals(expected) && actualSends.equals(expectedSends)) {
        exact++;
      } else {
        misses.append(
            "%s seed %d, %d ranks%n  is    %s%n  found %s%n"
                .formatted(
                    actual.equals(expected) ? "inexact" : "wrong",
                    seed,
                    program.ranks,
                    zip(expected, expectedSends),
                    zip(actual, actualSends)));
      }
    }
    return new Accuracy(programs, named, exact);
  }

  public static void main(String[] args) {
    StringBuilder misses = new StringBuilder();
    Accuracy accuracy = measure(Long.parseLong(args[0]), Integer.parseInt(args[1]), misses);
    System.out.println(misses.append(accuracy));
  }

  private static long dataSends(Stretch stretch) {
    return stretch.matrix().cells().stream().mapToLong(Matrix.Cell::sends).sum();
  }

  private static List<String> zip(List<String> names, List<Long> sends) {
    return IntStream.range(0, names.size())
        .mapToObj(i -> names.get(i) + ": " + sends.get(i))
        .toList();
  }
}
