package weft.trial;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** One case of the trial. Its plant's strength is searched for until it costs what was drawn. */
record Case(Draft draft, double strength, Recording recording, Truth truth) {
  private static final int MOST_DRAFTS = 2000;
  private static final int MOST_PASSES = 4;

  /** The share by which the severity may miss its aim. It widens with each draft that fails. */
  private static final double TOLERANCE = 0.12;

  static Case of(long seed) {
    Cause cause = Cause.of(seed);
    Dice dice = new Dice(new Dice(seed).seed());
    double aim = dice.between(Cause.LEAST_SEVERITY, cause.mostSeverity);
    int failures = 0;
    for (int drafts = 0; drafts < MOST_DRAFTS; drafts++) {
      Draft draft = new Draft(new Plan(cause, aim, dice));
      if (!draft.isTooBrief() && !draft.congestsItself()) {
        Optional<Case> found = search(draft, aim, aim * TOLERANCE * ++failures);
        if (found.isPresent()) {
          return found.get();
        }
      }
    }
    throw new IllegalStateException("no program fits seed " + seed);
  }

  void write(Path folder) throws IOException {
    Files.createDirectories(folder);
    recording.write(folder.resolve("job.weft"));
    if (draft.plan.showsBaseline) {
      draft.run(strength, false, 1).write(folder.resolve("baseline.weft"));
    }
    new ObjectMapper().writeValue(folder.resolve("truth.json").toFile(), truth);
  }

  private static Optional<Case> search(Draft draft, double aim, double tolerance) {
    Cause cause = draft.plan.cause;
    double strength = Math.min(cause.mostStrength, odds(aim));
    if (cause == Cause.NIC_IMBALANCE) {
      strength = cause.mostStrength;
    }
    for (int pass = 0; pass < MOST_PASSES; pass++) {
      Recording unplanted = draft.run(strength, false, 0);
      if (Draft.waitsMuch(unplanted.world())) {
        break;
      }
      Recording planted = cause == Cause.NONE ? unplanted : draft.run(strength, true, 0);
      Truth truth = Truth.of(planted.world(), unplanted.world());
      double severity = truth.severity();
      boolean inRange = severity >= Cause.LEAST_SEVERITY && severity <= cause.mostSeverity;
      if (cause == Cause.NONE || (inRange && Math.abs(severity - aim) <= tolerance)) {
        return Optional.of(new Case(draft, strength, planted, truth));
      }
      double factor = Math.min(4, odds(aim) / odds(Math.max(0.01, severity)));
      if (cause == Cause.NIC_IMBALANCE || (factor > 1 && strength >= cause.mostStrength)) {
        break;
      }
      strength = Math.min(cause.mostStrength, strength * factor);
    }
    return Optional.empty();
  }

  /** The time lost over the time without the plant, which grows about as the strength does. */
  private static double odds(double severity) {
    return severity / (1 - severity);
  }
}
