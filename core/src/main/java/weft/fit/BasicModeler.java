package weft.fit;

import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * Extra-P's method. Extra-P gives no interval, so this adds the textbook prediction interval of the
 * regression, which assumes that the formula is right.
 */
record BasicModeler(Measure measure, boolean negativeExponents) implements Modeler {
  private static final double POOR_SMAPE = 10;

  @Override
  public Model fit(Series series) {
    Points points = Points.of(series, measure);
    BasicFit fit =
        points.x.length == 1
            ? BasicLineSearch.search(0, points.x[0], points.y, negativeExponents)
            : new BasicGridSearch(points).search(negativeExponents);
    Formula formula = Product.formula(points.parameters, fit.products(), fit.coefficients());
    return new Model(
        formula,
        List.of(),
        doubt(fit, points),
        fit.scores(),
        point -> predict(formula, fit.products(), points, point));
  }

  private static Optional<String> doubt(BasicFit fit, Points points) {
    if (points.size() < 3) {
      return Optional.of("too few points to test a formula");
    }
    double smape = fit.scores().smape();
    return smape > POOR_SMAPE
        ? Optional.of(String.format(Locale.ROOT, "the best formula is off by %.0f%%", smape))
        : Optional.empty();
  }

  private static Prediction predict(
      Formula formula, List<Product> products, Points points, List<Double> point) {
    double value = formula.at(point);
    if (Double.isNaN(value)) {
      return new Prediction(formula.constant(), Double.NaN, Double.NaN);
    }
    double[][] columns = products.stream().map(p -> p.column(points)).toArray(double[][]::new);
    LeastSquares solved = LeastSquares.solve(columns, points.y);
    int freedom = points.size() - products.size();
    double margin = Math.abs(value);
    if (solved != null && freedom > 0) {
      double leverage = solved.leverage(products.stream().mapToDouble(p -> p.at(point)).toArray());
      margin =
          StudentT.upperFivePercent(freedom)
              * Math.sqrt(solved.residualSquares / freedom * (1 + leverage));
    }
    return new Prediction(value, value - margin, value + margin);
  }
}
