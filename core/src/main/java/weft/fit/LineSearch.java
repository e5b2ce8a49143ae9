package weft.fit;

import java.util.ArrayList;
import java.util.List;

/** Scores every form in one parameter. */
final class LineSearch {
  /** The constant, one term, and a falling plus a rising term; the last two with and without it. */
  private static final List<Form> FORMS = new ArrayList<>();

  /** Two rising terms, as in p^2 - p. Noisy points cannot tell these from a single term. */
  private static final List<Form> EXACT_ONLY = new ArrayList<>();

  static {
    FORMS.add(Form.of(1, List.of(Product.ONE)));
    Form.SHAPES.forEach(shape -> add(FORMS, List.of(Product.of(0, shape))));
    List<Product> common = Form.COMMON_SHAPES.stream().map(shape -> Product.of(0, shape)).toList();
    for (Product slower : common) {
      for (Product faster : common) {
        if (slower.growth() < faster.growth()) {
          boolean turns = slower.growth() < 0 && faster.growth() > 0 && faster.growth() <= 2;
          add(turns ? FORMS : EXACT_ONLY, List.of(slower, faster));
        }
      }
    }
  }

  private LineSearch() {}

  private static void add(List<Form> forms, List<Product> terms) {
    List<Product> withConstant = new ArrayList<>(terms);
    withConstant.add(Product.ONE);
    forms.add(Form.of(1, withConstant));
    forms.add(Form.of(1, terms));
  }

  static List<Hypothesis> search(Sample sample) {
    Evidence evidence = new Evidence(sample);
    List<Hypothesis> scored = score(FORMS, evidence);
    if (sample.noise() == 0) {
      score(EXACT_ONLY, evidence).stream()
          .filter(hypothesis -> ClosedForm.matches(hypothesis, sample))
          .forEach(scored::add);
    }
    return scored;
  }

  /** Leaves out the forms that only exact values can have. */
  static List<Hypothesis> noisy(Sample sample) {
    return score(FORMS, new Evidence(sample));
  }

  private static List<Hypothesis> score(List<Form> forms, Evidence evidence) {
    List<Hypothesis> scored = new ArrayList<>(forms.size());
    for (Form form : forms) {
      boolean testable = form.size() <= 2 || form.size() < evidence.sample.size();
      Hypothesis hypothesis = testable ? evidence.score(form) : null;
      if (hypothesis != null) {
        scored.add(hypothesis);
      }
    }
    return scored;
  }
}
