package weft.fit;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A formula without its coefficients, and how plausible it is before any point is seen. */
record Form(List<Product> products, double logPrior) {
  /** Extra-P's shapes, and falling ones for strong scaling. */
  static final List<Shape> SHAPES =
      Stream.concat(
              Shape.RISING.stream(),
              Shape.grid("-1:01 -1/2:0 -1/3:0 -2/3:0 -1/4:0 -3/4:0 -3/2:0 -2:0").stream())
          .toList();

  /** The shapes that algorithms' costs mostly have. Only these are paired in one parameter. */
  static final List<Shape> COMMON_SHAPES = Shape.grid("-1:0 -1/2:0 0:1 1/2:0 1:01 3/2:0 2:0 3:0");

  /** A common shape is this many times as likely as any other. */
  private static final double COMMON_WEIGHT = 4;

  private static final double PARAMETER_UNUSED = 0.15;
  private static final double CONSTANT_ABSENT = 0.2;
  private static final double FURTHER_TERM = 0.3;
  private static final Map<Shape, Double> SHAPE_LOG_PRIORS = shapeLogPriors();

  private static final Comparator<Product> ORDER =
      Comparator.<Product>comparingInt(product -> product.parts().size())
          .thenComparingInt(Product::mask)
          .thenComparingDouble(Product::growth);

  /** Without repeats and in a fixed order, so that equal sums are equal lists. */
  static List<Product> canonical(List<Product> products) {
    List<Product> sorted = new ArrayList<>(products.size());
    for (Product product : products) {
      if (!sorted.contains(product)) {
        sorted.add(product);
      }
    }
    sorted.sort(ORDER);
    return sorted;
  }

  static Form of(int parameters, List<Product> products) {
    List<Product> sorted = canonical(products);
    boolean constant = sorted.get(0).parts().isEmpty();
    int terms = sorted.size() - (constant ? 1 : 0);
    Set<Product.Part> parts = new HashSet<>();
    int used = 0;
    double logPrior = Math.max(0, terms - 1) * Math.log(FURTHER_TERM);
    for (Product product : sorted) {
      used |= product.mask();
      for (Product.Part part : product.parts()) {
        logPrior += parts.add(part) ? logPrior(part.shape()) : 0;
      }
    }
    logPrior += (parameters - Integer.bitCount(used)) * Math.log(PARAMETER_UNUSED);
    logPrior += Integer.bitCount(used) * Math.log(1 - PARAMETER_UNUSED);
    logPrior += terms == 0 ? 0 : Math.log(constant ? 1 - CONSTANT_ABSENT : CONSTANT_ABSENT);
    return new Form(sorted, logPrior);
  }

  static double logPrior(Shape shape) {
    return SHAPE_LOG_PRIORS.getOrDefault(shape, Double.NEGATIVE_INFINITY);
  }

  private static Map<Shape, Double> shapeLogPriors() {
    double total = SHAPES.stream().mapToDouble(Form::weight).sum();
    Map<Shape, Double> priors = new HashMap<>();
    SHAPES.forEach(shape -> priors.put(shape, Math.log(weight(shape) / total)));
    return priors;
  }

  private static double weight(Shape shape) {
    return COMMON_SHAPES.contains(shape) ? COMMON_WEIGHT : 1;
  }

  int size() {
    return products.size();
  }

  double[] row(List<Double> point) {
    double[] row = new double[products.size()];
    for (int j = 0; j < row.length; j++) {
      row[j] = products.get(j).at(point);
    }
    return row;
  }

  /** The products without the one at an index. */
  List<Product> without(int index) {
    List<Product> others = new ArrayList<>(products);
    others.remove(index);
    return others;
  }
}
