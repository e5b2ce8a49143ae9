package weft.advise;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.table.RemedyRow;
import weft.units.Human;

/**
 * A plan in its place in the ranking.
 *
 * @param position from 1
 * @param tier from 1, shared by plans whose gains are equal within noise; null if not advised
 */
public record Choice(int position, Gain gain, Verdict verdict, @Nullable Integer tier) {
  /** With few seeds much is not significant, but a gap this wide is never called a tie. */
  private static final double WIDEST_TIE = 1.1;

  public enum Verdict {
    FIRST("first choice"),
    AS_GOOD("as good, more work"),
    COSTLIER("as good, costs more"),
    HELPS("helps less"),
    NO_GAIN("no gain beyond noise"),
    TOO_COSTLY("over the I/O limit");

    private final String label;

    Verdict(String label) {
      this.label = label;
    }

    public String label() {
      return label;
    }
  }

  public boolean isAdvised() {
    return tier != null;
  }

  public String apply() {
    return switch (verdict) {
      case NO_GAIN -> "not advised: no gain beyond noise";
      case TOO_COSTLY -> "not advised: costs " + Human.share(gain.ioLoss()) + " of I/O throughput";
      default -> String.join("; ", gain.plan().steps());
    };
  }

  public RemedyRow row() {
    return new RemedyRow(
        position,
        gain.plan().name(),
        gain.speedup(),
        gain.range().getMin(),
        gain.range().getMax(),
        gain.ioLoss(),
        verdict != Verdict.TOO_COSTLY,
        apply());
  }

  /** Tier by tier, and within a tier the least work first. What is not advised comes last. */
  static List<Choice> ranked(List<Gain> gains, double maxIoLoss) {
    List<Gain> sorted =
        gains.stream().sorted(Comparator.comparingDouble(Gain::speedup).reversed()).toList();
    List<Gain> left = new ArrayList<>(sorted);
    left.removeIf(gain -> gain.ioLoss() > maxIoLoss || !gain.helps());
    List<Choice> choices = new ArrayList<>();
    for (int tier = 1; !left.isEmpty(); tier++) {
      Gain best = left.get(0);
      List<Gain> equals =
          left.stream()
              .filter(g -> best.speedup() <= WIDEST_TIE * g.speedup() && !best.surelyBeats(g))
              .sorted(Comparator.comparingInt(gain -> gain.plan().effort()))
              .toList();
      for (Gain gain : equals) {
        Verdict later = tier == 1 ? Verdict.AS_GOOD : Verdict.HELPS;
        choices.add(
            new Choice(choices.size() + 1, gain, choices.isEmpty() ? Verdict.FIRST : later, tier));
      }
      left.removeAll(equals);
    }
    sorted.stream()
        .filter(gain -> gain.ioLoss() <= maxIoLoss && !gain.helps())
        .forEach(gain -> choices.add(new Choice(choices.size() + 1, gain, Verdict.NO_GAIN, null)));
    sorted.stream()
        .filter(gain -> gain.ioLoss() > maxIoLoss)
        .forEach(g -> choices.add(new Choice(choices.size() + 1, g, Verdict.TOO_COSTLY, null)));
    return List.copyOf(choices);
  }
}
