package weft.fit;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A term without its coefficient: shapes of different parameters, multiplied. */
final class Product {
  /** The constant's column. */
  static final Product ONE = new Product(List.of());

  /** A shape of the parameter with this index. */
  record Part(int parameter, Shape shape) {}

  /** In a grid, a coordinate mostly recurs within this many points, and a power is costly. */
  private static final int RECURRENCE = 8;

  private final List<Part> parts;

  // A search looks up and sorts products far more often than it makes them.
  private final int hash;
  private final int mask;
  private final double growth;

  Product(List<Part> parts) {
    int bits = 0;
    int mixed = 0;
    double sum = 0;
    for (Part part : parts) {
      // A record's own hash is the same for many of these small numbers.
      mixed = HashCommon.mix(mixed + part.parameter()) + part.shape().log();
      mixed = HashCommon.mix(mixed) + Double.hashCode(part.shape().power().value());
      bits |= 1 << part.parameter();
      sum += part.shape().power().value() + part.shape().log() * 1e-3;
    }
    this.parts = parts;
    this.hash = mixed;
    this.mask = bits;
    this.growth = sum;
  }

  List<Part> parts() {
    return parts;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Product product && hash == product.hash && parts.equals(product.parts);
  }

  @Override
  public int hashCode() {
    return hash;
  }

  static Product of(int parameter, Shape shape) {
    return new Product(List.of(new Part(parameter, shape)));
  }

  /** The parts whose bits are set in the mask. */
  Product select(int chosen) {
    List<Part> selected = new ArrayList<>();
    for (int i = 0; i < parts.size(); i++) {
      if ((chosen >> i & 1) != 0) {
        selected.add(parts.get(i));
      }
    }
    return new Product(selected);
  }

  /** This product with one parameter's shape replaced or added. */
  Product with(int parameter, Shape shape) {
    List<Part> changed = new ArrayList<>(parts);
    changed.removeIf(part -> part.parameter() == parameter);
    changed.add(new Part(parameter, shape));
    changed.sort(Comparator.comparingInt(Part::parameter));
    return new Product(changed);
  }

  /** One bit for each parameter that appears. */
  int mask() {
    return mask;
  }

  /** Orders products of the same parameters from the slowest to the fastest growing. */
  double growth() {
    return growth;
  }

  double at(List<Double> point) {
    double value = 1;
    for (Part part : parts) {
      value *= part.shape().at(point.get(part.parameter()));
    }
    return value;
  }

  double[] column(Points points) {
    double[] column = new double[points.size()];
    Arrays.fill(column, 1);
    for (Part part : parts) {
      double[] x = points.x[part.parameter()];
      double[] factors = new double[x.length];
      for (int i = 0; i < column.length; i++) {
        int same = i - 1;
        while (same >= 0 && same >= i - RECURRENCE && x[same] != x[i]) {
          same--;
        }
        factors[i] = same >= 0 && x[same] == x[i] ? factors[same] : part.shape().at(x[i]);
        column[i] *= factors[i];
      }
    }
    return column;
  }

  /** Gives each product its coefficient; {@link #ONE}'s becomes the constant. */
  static Formula formula(List<String> parameters, List<Product> products, double[] coefficients) {
    double constant = 0;
    List<Term> terms = new ArrayList<>();
    for (int i = 0; i < coefficients.length; i++) {
      List<Factor> factors =
          products.get(i).parts().stream()
              .map(part -> part.shape().of(parameters.get(part.parameter())))
              .toList();
      if (factors.isEmpty()) {
        constant = coefficients[i] + 0.0;
      } else {
        terms.add(new Term(coefficients[i], factors));
      }
    }
    return new Formula(parameters, constant, terms);
  }
}
