package weft.phases;

import java.util.ArrayList;
import java.util.List;
import weft.phases.Phase.Occurrence;

/** The occurrences of one matrix. */
record Recurrence(Form form, Matrix matrix, List<Occurrence> occurrences) {
  /** Keeps the search linear in a program whose matrix never comes back. */
  private static final int MAX_LOOK_BACK = 256;

  /** Stretches of sync stay apart unless the program repeats, so that the rows read in order. */
  static List<Recurrence> fold(List<Stretch> stretches) {
    List<Recurrence> folded = fold(stretches, false);
    return folded.size() == stretches.size() ? folded : fold(stretches, true);
  }

  private static List<Recurrence> fold(List<Stretch> stretches, boolean syncToo) {
    List<Recurrence> all = new ArrayList<>();
    for (Stretch stretch : stretches) {
      Recurrence known =
          all.subList(Math.max(0, all.size() - MAX_LOOK_BACK), all.size()).stream()
              .filter(each -> (syncToo || !each.form.is(Pattern.SYNC)) && each.holds(stretch))
              .findFirst()
              .orElse(null);
      if (known == null) {
        known = new Recurrence(stretch.form(), stretch.matrix(), new ArrayList<>());
        all.add(known);
      }
      known.occurrences.add(stretch.occurrence());
    }
    return all;
  }

  private boolean holds(Stretch stretch) {
    return form.equals(stretch.form()) && (!form.isVague() || matrix.resembles(stretch.matrix()));
  }
}
