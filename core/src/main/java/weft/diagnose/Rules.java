package weft.diagnose;

import java.util.ArrayList;
import java.util.List;
import weft.diagnose.rule.Rule;
import weft.diagnose.storage.MetadataIo;
import weft.diagnose.storage.SerialIo;
import weft.diagnose.storage.SlowStorage;
import weft.diagnose.storage.SmallIo;
import weft.diagnose.storage.StorageNotes;
import weft.diagnose.storage.TakingTurns;

/** All rules. Each sees the findings of those before it, so the surest evidence comes first. */
final class Rules {
  private Rules() {}

  static List<Rule> all() {
    List<Rule> rules = new ArrayList<>();
    // Compute: a rank without a CPU imitates every other cause.

    // Storage: gathering data for one writer imitates incast.
    rules.add(new SlowStorage());
    rules.add(new SerialIo());
    rules.add(new TakingTurns());
    rules.add(new SmallIo());
    rules.add(new MetadataIo());
    rules.add(new StorageNotes());

    // Network.

    return rules;
  }
}
