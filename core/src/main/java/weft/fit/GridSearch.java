package weft.fit;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Searches the forms in several parameters, which are too many to list. It ranks each parameter's
 * shapes along its lines, then climbs by evidence over all points from their sum and their product.
 */
final class GridSearch {
  private static final int MOST_TERMS = 4;
  private static final int MOST_STEPS = 12;
  private static final int MOST_WIDE_CLIMBS = 8;

  /** The points that the wide climbs may work on in all, so that large grids get fewer climbs. */
  private static final int WIDE_POINTS = 200;

  private final Evidence evidence;
  private final int parameters;
  private final List<List<Shape>> ranked;
  private final Set<List<Product>> seen = new HashSet<>();
  private final Set<Form> widened = new HashSet<>();
  private final List<Hypothesis> scored = new ArrayList<>();

  /** The best hypothesis of the present climb. */
  private @Nullable Hypothesis summit;

  GridSearch(Sample sample) {
    this.evidence = new Evidence(sample);
    this.parameters = sample.points.x.length;
    this.ranked =
        IntStream.range(0, parameters).mapToObj(p -> ShapeRanking.of(evidence, p)).toList();
  }

  List<Hypothesis> search() {
    Consumer<Form> reshape = this::offerOtherShapes;
    Consumer<Form> nearby = reshape.andThen(this::offerOtherStructures);
    for (boolean sum : List.of(false, true)) {
      summit = null;
      offerStarts(sum, Product.ONE);
      // Shapes come first: with the wrong ones, dropping every term would look like progress.
      climb(reshape);
      climb(nearby);
    }
    int climbs = Math.max(1, Math.min(MOST_WIDE_CLIMBS, WIDE_POINTS / evidence.sample.size()));
    for (int i = 0; i < climbs && scored.stream().noneMatch(this::explainsEverything); i++) {
      summit =
          scored.stream()
              .filter(hypothesis -> !widened.contains(hypothesis.form()))
              .max(Comparator.comparingDouble(Hypothesis::logEvidence))
              .orElse(null);
      climb(nearby.andThen(this::offerOtherFactors));
    }
    offer(List.of(Product.ONE));
    return scored;
  }

  /** Each parameter has the best shape on its lines or, without lines, each common one in turn. */
  private void offerStarts(boolean sum, Product chosen) {
    int next = chosen.parts().size();
    if (next < parameters) {
      List<Shape> shapes = ranked.get(next);
      for (Shape shape :
          shapes.size() > ShapeRanking.KEPT ? Form.COMMON_SHAPES : shapes.subList(0, 1)) {
        offerStarts(sum, chosen.with(next, shape));
      }
    } else {
      List<Product> single = IntStream.range(0, next).mapToObj(p -> chosen.select(1 << p)).toList();
      offer(plus(sum ? single : List.of(chosen), Product.ONE));
    }
  }

  private boolean explainsEverything(Hypothesis hypothesis) {
    return hypothesis.misfit() < evidence.sample.noise() / 2
        || ClosedForm.matches(hypothesis, evidence.sample);
  }

  /** Repeats the moves for as long as they lead to a better form. */
  private void climb(Consumer<Form> moves) {
    Hypothesis from = null;
    for (int step = 0; step < MOST_STEPS && summit != null && !summit.equals(from); step++) {
      from = summit;
      moves.accept(from.form());
    }
  }

  /** Adds, drops or replaces one term, using the shapes that the form already has. */
  private void offerOtherStructures(Form from) {
    Product all = Product.ONE;
    for (int p = 0; p < parameters; p++) {
      all = all.with(p, ranked.get(p).get(0));
    }
    for (Product product : from.products()) {
      for (Product.Part part : product.parts()) {
        all = all.with(part.parameter(), part.shape());
      }
    }
    for (int mask = 0; mask < 1 << parameters; mask++) {
      offerWith(from, all.select(mask));
    }
    for (int j = 0; j < from.size(); j++) {
      offer(from.without(j));
    }
  }

  /** Changes one parameter's shape in every term that has it. */
  private void offerOtherShapes(Form from) {
    for (int p = 0; p < parameters; p++) {
      for (Shape shape : ranked.get(p)) {
        List<Product> changed = new ArrayList<>();
        for (Product product : from.products()) {
          changed.add((product.mask() >> p & 1) == 0 ? product : product.with(p, shape));
        }
        offer(changed);
      }
    }
  }

  /** Lets a parameter have different shapes in different terms, as in n/p + log2(p). */
  private void offerOtherFactors(Form from) {
    widened.add(from);
    for (int p = 0; p < parameters; p++) {
      for (Shape shape : Form.COMMON_SHAPES) {
        offer(plus(from.products(), Product.of(p, shape)));
        for (int j = 0; j < from.size(); j++) {
          Product changed = from.products().get(j).with(p, shape);
          offer(plus(from.without(j), changed));
          offer(plus(from.products(), changed));
        }
      }
    }
  }

  private void offerWith(Form from, Product product) {
    offer(plus(from.products(), product));
    for (int j = 0; j < from.size(); j++) {
      offer(plus(from.without(j), product));
    }
  }

  private static List<Product> plus(List<Product> products, Product added) {
    List<Product> all = new ArrayList<>(products);
    all.add(added);
    return all;
  }

  private void offer(List<Product> products) {
    if (products.isEmpty() || products.size() > MOST_TERMS + 1) {
      return;
    }
    Hypothesis hypothesis =
        seen.add(Form.canonical(products)) ? evidence.score(Form.of(parameters, products)) : null;
    if (hypothesis != null) {
      scored.add(hypothesis);
      if (summit == null || hypothesis.logEvidence() > summit.logEvidence()) {
        summit = hypothesis;
      }
    }
  }
}
