package weft.fit;

import java.util.List;

/** A coefficient times one factor for each parameter that the term depends on. */
public record Term(double coefficient, List<Factor> factors) {
  public Term {
    factors = List.copyOf(factors);
  }
}
