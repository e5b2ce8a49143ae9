package weft.fit;

import java.util.ArrayList;
import java.util.List;

/** How a term depends on one parameter: {@code x^power * log2(x)^log}. */
record Shape(Fraction power, int log) {
  private static final double LN_2 = Math.log(2);

  /** The 42 rising shapes of Extra-P's search space, slowest first. */
  static final List<Shape> RISING =
      grid(
          "0:12 1/4:012 1/3:012 1/2:012 2/3:012 3/4:012 4/5:0 1:012 5/4:01 4/3:01 3/2:012 5/3:0"
              + " 7/4:0 2:012 9/4:0 7/3:0 5/2:012 8/3:0 11/4:0 3:01");

  /** Reads entries of a power, a colon and one digit for each exponent of the logarithm. */
  static List<Shape> grid(String entries) {
    List<Shape> shapes = new ArrayList<>();
    for (String entry : entries.split(" ", -1)) {
      int colon = entry.indexOf(':');
      Fraction power = Fraction.parse(entry.substring(0, colon));
      entry.substring(colon + 1).chars().forEach(log -> shapes.add(new Shape(power, log - '0')));
    }
    return List.copyOf(shapes);
  }

  double at(double x) {
    double polynomial = power.numerator() == 0 ? 1 : Math.pow(x, power.value());
    return log == 0 ? polynomial : polynomial * (log == 1 ? log2(x) : Math.pow(log2(x), log));
  }

  Shape inverse() {
    return new Shape(new Fraction(-power.numerator(), power.denominator()), -log);
  }

  Factor of(String parameter) {
    return new Factor(parameter, power, log);
  }

  /** Exact at powers of two, so that closed forms leave no residue there. */
  static double log2(double x) {
    int exponent = Math.getExponent(x);
    return x == Math.scalb(1.0, exponent) ? exponent : Math.log(x) / LN_2;
  }
}
