package weft.campaign;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Random draws. They use {@link StrictMath}, so that a seed means the same on every machine. */
record Chance(Random random) {
  boolean happens(double probability) {
    return random.nextDouble() < probability;
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  double between(double least, double most) {
    return least + (most - least) * random.nextDouble();
  }

  /** A log-normal factor whose median is 1. */
  double factor(double sigma) {
    return StrictMath.exp(sigma * random.nextGaussian());
  }

  double exponential(double mean) {
    return -mean * StrictMath.log(1 - random.nextDouble());
  }

  double weibull(double shape, double scale) {
    return scale * StrictMath.pow(exponential(1), 1 / shape);
  }

  <T> T oneOf(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  <T> List<T> shuffled(List<T> items) {
    List<T> copy = new ArrayList<>(items);
    Collections.shuffle(copy, random);
    return copy;
  }
}
