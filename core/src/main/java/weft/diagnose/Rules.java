package weft.diagnose;

import java.util.ArrayList;
import java.util.List;
import weft.diagnose.compute.CpuContention;
import weft.diagnose.compute.CpuPressure;
import weft.diagnose.compute.LoadImbalance;
import weft.diagnose.compute.SlowHost;
import weft.diagnose.compute.SlowerThanBaseline;
import weft.diagnose.limits.MissingCalls;
import weft.diagnose.limits.UnseenTraffic;
import weft.diagnose.network.BadLink;
import weft.diagnose.network.Hints;
import weft.diagnose.network.HostBackpressure;
import weft.diagnose.network.Incast;
import weft.diagnose.network.IoInterference;
import weft.diagnose.network.LateReceives;
import weft.diagnose.network.NetworkCongestion;
import weft.diagnose.network.NicImbalance;
import weft.diagnose.network.SmallMessages;
import weft.diagnose.network.UnexpectedMessages;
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
    rules.add(new MissingCalls());
    rules.add(new UnseenTraffic());

    // Compute: a rank without a CPU imitates every other cause.
    rules.add(new CpuContention());
    rules.add(new CpuPressure());
    rules.add(new SlowHost());
    rules.add(new SlowerThanBaseline());
    rules.add(new LoadImbalance());

    // Storage: gathering data for one writer imitates incast.
    rules.add(new SlowStorage());
    rules.add(new SerialIo());
    rules.add(new TakingTurns());
    rules.add(new SmallIo());
    rules.add(new MetadataIo());
    rules.add(new StorageNotes());

    // Network: congestion is what no fault and no pattern of the job's own explains.
    rules.add(new BadLink());
    rules.add(new HostBackpressure());
    rules.add(new Incast());
    rules.add(new IoInterference());
    rules.add(new NicImbalance());
    rules.add(new UnexpectedMessages());
    rules.add(new NetworkCongestion());
    rules.add(new SmallMessages());
    rules.add(new LateReceives());
    rules.add(new Hints());

    return rules;
  }
}
