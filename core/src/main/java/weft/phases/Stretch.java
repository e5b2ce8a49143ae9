package weft.phases;

import weft.phases.Phase.Occurrence;

/** One occurrence of a phase, with the matrix by which it is recognised when it comes back. */
record Stretch(Form form, Matrix matrix, Occurrence occurrence) {
  Stretch with(Occurrence other) {
    return new Stretch(form, matrix, other);
  }
}
