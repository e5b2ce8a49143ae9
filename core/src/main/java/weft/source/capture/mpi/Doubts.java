package weft.source.capture.mpi;

import java.util.Locale;
import weft.table.RowSink;

/** Counts what could not be read or placed, and words the warnings. */
final class Doubts {
  private static final double SURE_PAIRING = 0.9;
  private static final double NS_PER_MS = 1e6;

  private final boolean aboutMessages;
  private long plain;
  private long unplaced;
  private long guessed;
  private long cut;
  private long misfits;
  private long inferred;

  /** To whoever counts packets, it is all one whether they are MPI's. */
  Doubts(boolean aboutMessages) {
    this.aboutMessages = aboutMessages;
  }

  /** Notes a track, with the confidence of its pairing if its ranks rest on that, or else 1. */
  void note(Track track, boolean betweenRanks, double confidence) {
    Reading verdict = track.verdict();
    if (verdict == null) {
      plain += aboutMessages ? track.plainMessages() : 0;
      cut += track.candidates().stream().mapToLong(Reading::cut).max().orElse(0);
      return;
    }
    cut += verdict.cut();
    misfits += verdict.misfits();
    if (track.isMpi() && !betweenRanks) {
      unplaced += verdict.messages();
    } else if (track.isMpi() && confidence < SURE_PAIRING) {
      guessed += verdict.messages();
    }
  }

  void noteInferredRanks(int count) {
    inferred += count;
  }

  void warn(RowSink sink, MessageLog log) {
    warn(
        sink,
        inferred,
        "world ranks that are taken from another communicator, since it numbers all known ranks as"
            + " the world does: %,d");
    warn(
        sink,
        plain,
        "RDMA messages that are not recognised as Open MPI or storage traffic are shown between"
            + " addresses, not ranks: %,d");
    warn(
        sink,
        unplaced,
        "MPI messages whose world ranks the capture does not tell are shown with addresses: %,d;"
            + " the capture began after the job or holds one direction only, or the MPI is not Open MPI");
    warn(
        sink,
        guessed,
        "MPI messages that may have gone to another rank on the same node: %,d; start the capture"
            + " before the job");
    warn(
        sink,
        cut,
        "RDMA messages whose headers were not captured, so that MPI or storage counts may be too"
            + " low: %,d; capture at least 322 bytes of each frame");
    warn(sink, misfits, "messages on MPI or storage connections that were not understood: %,d");
    if (log.binNs() > 0) {
      sink.warn(
          String.format(
              Locale.ROOT,
              "messages are too many to keep singly, and are totals over %,.3f ms%s%s",
              log.binNs() / NS_PER_MS,
              log.keepsTags() ? "" : ", without the program's tags",
              log.keepsSizes() ? "" : ", of sizes within a factor of two"));
    }
  }

  private static void warn(RowSink sink, long count, String text) {
    if (count > 0) {
      sink.warn(String.format(Locale.ROOT, text, count));
    }
  }
}
