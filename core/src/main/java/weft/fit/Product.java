package weft.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A term without its coefficient: shapes of different parameters, multiplied. */
record Product(List<Part> parts) {
  /** The constant's column. */
  static final Product ONE = new Product(List.of());

  /** A shape of the parameter with this index. */
  record Part(int parameter, Shape shape) {}

  static Product of(int parameter, Shape shape) {
    return new Product(List.of(new Part(parameter, shape)));
  }

  /** The parts whose bits are set in the mask. */
  Product select(int mask) {
    List<Part> selected = new ArrayList<>();
    for (int i = 0; i < parts.size(); i++) {
      if ((mask >> i & 1) != 0) {
        selected.add(parts.get(i));
      }
    }
    return new Product(selected);
  }

  /** This product with one parameter's shape replaced, added or, if null, removed. */
  Product with(int parameter, @Nullable Shape shape) {
    List<Part> changed = new ArrayList<>(parts);
    changed.removeIf(part -> part.parameter() == parameter);
    if (shape != null) {
      changed.add(new Part(parameter, shape));
      changed.sort(Comparator.comparingInt(Part::parameter));
    }
    return new Product(changed);
  }

  /** One bit for each parameter that appears. */
  int mask() {
    int mask = 0;
    for (Part part : parts) {
      mask |= 1 << part.parameter();
    }
    return mask;
  }

  /** Orders products of the same parameters from the slowest to the fastest growing. */
  double growth() {
    double growth = 0;
    for (Part part : parts) {
      growth += part.shape().power().value() + part.shape().log() * 1e-3;
    }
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
      double factor = 1;
      for (int i = 0; i < column.length; i++) {
        // Points are sorted, so neighbours often share a coordinate.
        factor = i > 0 && x[i] == x[i - 1] ? factor : part.shape().at(x[i]);
        column[i] *= factor;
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
