package weft.diagnose.storage;

import java.util.List;
import java.util.Map;
import weft.diagnose.rule.Cause;
import weft.diagnose.rule.Confidence;
import weft.diagnose.rule.Finding;
import weft.diagnose.rule.Rule;
import weft.diagnose.rule.Subject;
import weft.diagnose.rule.Words;
import weft.diagnose.time.Place;
import weft.diagnose.time.Rank;
import weft.table.Api;
import weft.units.Human;

/** Reads and writes so small that their number sets their time. The bytes' own time is no loss. */
public final class SmallIo implements Rule {
  /** A server that answers in 100 us and streams 1 GB/s spends longer on asking below this size. */
  private static final double SMALL_BYTES = 64 << 10;

  /** Below this, even the page cache spends longer on the call than on its bytes. */
  private static final double TINY_BYTES = 8 << 10;

  /** What one stream of large requests is taken to reach, in a run that shows none. */
  private static final double USUAL_BYTES_PER_NS = 2;

  /** Requests are bound by their number if they take this many times as long as their bytes. */
  private static final double SLOWER = 2;

  /** The same where that time is a guess, and they are not tiny: sound storage may be that slow. */
  private static final double SLOWER_THAN_USUAL = 10;

  /** Fewer, in the whole job, are headers and log lines, with little to join. */
  private static final int LEAST_REQUESTS = 64;

  /** Flushes and seeks that come as often as small requests belong to them. */
  static boolean isSmall(Load load) {
    boolean sized =
        switch (load.operation()) {
          case READ, WRITE -> load.kind().sizeClass() != Kind.NO_SIZE;
          case FLUSH, SEEK -> load.bytes() > 0;
          case CLOSE, METADATA, OTHER -> false;
        };
    return sized && load.requestBytes() < SMALL_BYTES;
  }

  @Override
  public List<Finding> examine(Subject subject) {
    Ledger ledger = Ledger.of(subject);
    FileCalls calls = FileCalls.of(subject);
    double largeRate = largeBytesPerNs(calls);
    double rate = largeRate > 0 ? largeRate : USUAL_BYTES_PER_NS;
    Claim claim = new Claim();
    for (Load load : calls.where(SmallIo::isSmall)) {
      double bytesNs = load.bytesMoved() / rate;
      boolean sure = largeRate > 0 || load.requestBytes() < TINY_BYTES;
      if (ledger.leftNs(load) >= (sure ? SLOWER : SLOWER_THAN_USUAL) * bytesNs) {
        claim.add(load, ledger.leftNs(load) - bytesNs);
      }
    }
    if (claim.sum(Load::requests) < LEAST_REQUESTS || claim.isOneStall()) {
      return List.of();
    }
    Map<Rank, Double> waits = ledger.waitsInProportion(claim);
    double lostNs = subject.perRank(claim.ns()) + ledger.meanNs(waits);
    String waited = Wording.waits(ledger, ledger.meanNs(waits), lostNs);
    return ledger.settle(
        claim, waits, lostNs, () -> finding(subject, claim, lostNs, largeRate, waited));
  }

  /** What the job's own large requests reached, or 0 if it made none. */
  private static double largeBytesPerNs(FileCalls calls) {
    List<Load> large = calls.where(load -> load.bytesMoved() > 0 && !isSmall(load));
    double timeNs = large.stream().mapToDouble(Load::timeNs).sum();
    return timeNs > 0 ? large.stream().mapToDouble(Load::bytes).sum() / timeNs : 0;
  }

  private static Finding finding(
      Subject subject, Claim claim, double lostNs, double largeRate, String waited) {
    List<Rank> ranks = claim.culprits(subject.job().ranks().size());
    Claim top = claim.byPlace().get(0);
    Kind kind = top.worst().kind();
    double size = top.sum(Load::bytes) / Math.max(1, top.sum(Load::requests));
    boolean sure = size < TINY_BYTES || largeRate > 0;
    String evidence =
        "%s made %s to %s%s, %s.%s%s%s"
            .formatted(
                Wording.who(ranks),
                Wording.count(top.sum(Load::calls), "call"),
                kind.place(),
                Wording.onFiles(subject, kind.place(), ranks),
                sizeAndTime(top, kind, size),
                largeRate > 0
                    ? " Its large requests moved %s."
                        .formatted(Human.bytesPerSecond(1e9 * largeRate))
                    : "",
                waited,
                sure ? "" : " With no larger request to compare, the storage may just be slow.");
    String next = sure ? "" : " To tell, record a run with requests of 1 MiB.";
    return new Finding(
        Cause.SMALL_IO,
        lostNs,
        Finding.numbers(ranks),
        List.of(),
        claim.range(),
        !sure ? Confidence.LOW : size < TINY_BYTES ? Confidence.HIGH : Confidence.MEDIUM,
        evidence,
        advice(kind) + next);
  }

  private static String sizeAndTime(Claim top, Kind kind, double size) {
    double calls = Math.max(1, top.sum(Load::calls));
    String each = Words.time(top.sum(Load::timeNs) / calls);
    if (!kind.operation().movesData()) {
      return "one for every %s, which took %s each".formatted(Human.bytes(size), each);
    }
    return Math.round(top.sum(Load::requests)) == Math.round(calls)
        ? "which moved %s in %s on average".formatted(Human.bytes(size), each)
        : "which took %s each and reached the file system as %s of %s"
            .formatted(each, Wording.count(top.sum(Load::requests), "request"), Human.bytes(size));
  }

  private static String advice(Kind kind) {
    Place place = kind.place();
    if (kind.operation() == Operation.FLUSH) {
      return "Call %s once for each checkpoint or file, not for each record.".formatted(place);
    } else if (kind.isIn(Api.MPIIO)) {
      return "Pass MPI-IO more data at once, in collective calls such as MPI_File_write_at_all, with collective buffering on (the hints romio_cb_write and romio_cb_read).";
    } else if (kind.isIn(Api.STDIO)) {
      return "Move whole arrays with fwrite or fread in place of %s, and give the stream a buffer of 1 MiB with setvbuf."
          .formatted(place);
    }
    return kind.operation() == Operation.WRITE
        ? "Collect the data of %s in memory, and write it in blocks of 1 MiB or more."
            .formatted(place)
        : "Replace %s by blocks of 1 MiB or more, and pick the records out in memory."
            .formatted(place);
  }
}
