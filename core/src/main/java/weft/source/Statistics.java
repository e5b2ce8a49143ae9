package weft.source;

import java.util.Arrays;

/**
 * What Extra-P keeps of the values at one point.
 *
 * @param deviation of the population, not of a sample
 */
public record Statistics(
    double mean, double median, double minimum, double maximum, double deviation) {

  /** Of one value or more. */
  public static Statistics of(double[] values) {
    int count = values.length;
    // Summed plainly, as NumPy sums a few values, so that printed digits round the same way.
    double mean = Arrays.stream(values).reduce(0, Double::sum) / count;
    double squares = Arrays.stream(values).map(value -> (value - mean) * (value - mean)).sum();
    double[] sorted = values.clone();
    Arrays.sort(sorted);
    double median = (sorted[(count - 1) / 2] + sorted[count / 2]) / 2;
    return new Statistics(mean, median, sorted[0], sorted[count - 1], Math.sqrt(squares / count));
  }
}
