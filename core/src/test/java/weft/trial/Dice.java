package weft.trial;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Seeded draws. */
final class Dice {
  private final SplittableRandom random;

  Dice(long seed) {
    random = new SplittableRandom(seed);
  }

  long seed() {
    return random.nextLong();
  }

  boolean chance(double probability) {
    return random.nextDouble() < probability;
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  double between(double least, double most) {
    return least + (most - least) * random.nextDouble();
  }

  /** Even in the logarithm. */
  double scale(double least, double most) {
    return Math.exp(between(Math.log(least), Math.log(most)));
  }

  double normal() {
    return random.nextGaussian();
  }

  double exponential(double mean) {
    return mean * random.nextExponential();
  }

  int oneOf(int... choices) {
    return choices[below(choices.length)];
  }

  <T> T oneOf(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  /** The numbers below {@code count}, in any order. */
  List<Integer> order(int count) {
    List<Integer> numbers = new ArrayList<>(IntStream.range(0, count).boxed().toList());
    Collections.shuffle(numbers, new Random(seed()));
    return numbers;
  }
}
