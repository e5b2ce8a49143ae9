package weft.diagnose.network;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import weft.diagnose.rule.Cause;
import weft.diagnose.rule.Confidence;
import weft.diagnose.rule.Finding;
import weft.diagnose.rule.Rule;
import weft.diagnose.rule.Subject;
import weft.diagnose.rule.Words;
import weft.diagnose.time.Rank;
import weft.diagnose.time.Transfer;
import weft.units.Human;

/**
 * Messages piled up before their receives were posted, and each receive had to search the pile.
 * {@link LateReceives} has the other half of this cause: large messages, which wait at the sender.
 */
public final class UnexpectedMessages implements Rule {
  /** Passing over a message takes some tens of nanoseconds, so so many cost a message's latency. */
  private static final int LEAST_PASSED = 24;

  /** Programs that exchange in step have about half of their messages arrive first. */
  private static final double NOTABLE_SHARE = 0.8;

  /** A rank is at fault if it lost this much of what the worst one did. */
  private static final double AT_FAULT = 0.25;

  /** {@code passed} messages were sent to the rank before this one, and received after it. */
  private record Search(Transfer transfer, int passed) {}

  @Override
  public List<Finding> examine(Subject subject) {
    Map<Rank, List<Search>> searches = new LinkedHashMap<>();
    Transfers.by(Transfers.messages(subject.split().transfers()), Transfer::dst)
        .forEach((rank, received) -> searches.put(rank, longSearches(received)));
    List<Search> all = searches.values().stream().flatMap(List::stream).toList();
    String counted = counted(subject);
    if (all.isEmpty()) {
      if (!counted.isEmpty() && !subject.split().traced()) {
        subject.note(counted + " Record a trace to see whether that cost time.");
      }
      return List.of();
    }
    double mostNs =
        searches.values().stream().mapToDouble(UnexpectedMessages::costNs).max().orElseThrow();
    List<Rank> ranks =
        searches.entrySet().stream()
            .filter(one -> costNs(one.getValue()) >= AT_FAULT * mostNs)
            .map(Map.Entry::getKey)
            .toList();
    List<Transfer> transfers = all.stream().map(Search::transfer).toList();
    double lostNs = Transfers.unclaimed(subject, subject.perRank(costNs(all)));
    String evidence =
        ("%s messages that arrived before their receives were posted. On %s, %s had to pass over"
                + " up to %s others that were waiting. They were sent by %s.")
            .formatted(
                Words.cost(subject, lostNs),
                Words.ranks(ranks),
                Human.count(Math.round(Transfers.count(transfers)), "receive"),
                Human.count(all.stream().mapToInt(Search::passed).max().orElseThrow()),
                Transfers.costliestPlace(transfers));
    return List.of(
        new Finding(
            Cause.UNEXPECTED_MESSAGES,
            lostNs,
            Finding.numbers(ranks),
            List.of(),
            Transfers.range(transfers),
            Confidence.HIGH,
            Words.join(evidence, counted),
            "Post the receives with MPI_Irecv before the messages are sent, or at least receive"
                + " them in the order in which they are sent."));
  }

  private static double costNs(List<Search> searches) {
    return searches.stream().mapToDouble(search -> search.transfer.costNs()).sum();
  }

  /** Counts with a binary indexed tree, since a pile may hold most of a rank's messages. */
  private static List<Search> longSearches(List<Transfer> received) {
    List<Transfer> bySending =
        received.stream().sorted(Comparator.comparingLong(Transfer::sentNs)).toList();
    int[] lastPostedFirst = IntStream.range(0, bySending.size()).toArray();
    IntArrays.stableSort(
        lastPostedFirst,
        (a, b) -> Long.compare(bySending.get(a).postedNs(), bySending.get(b).postedNs()));
    IntArrays.reverse(lastPostedFirst);
    int[] postedLater = new int[bySending.size() + 1];
    List<Search> searches = new ArrayList<>();
    for (int position : lastPostedFirst) {
      int passed = 0;
      for (int node = position; node > 0; node -= node & -node) {
        passed += postedLater[node];
      }
      for (int node = position + 1; node < postedLater.length; node += node & -node) {
        postedLater[node]++;
      }
      Transfer transfer = bySending.get(position);
      if (passed >= LEAST_PASSED
          && transfer.postedNs() > transfer.sentNs()
          && transfer.bytes() < Transfers.BULK_BYTES) {
        searches.add(new Search(transfer, passed));
      }
    }
    return searches;
  }

  private static String counted(Subject subject) {
    return Readings.of(subject).own("unexpected_message_share").stream()
        .filter(one -> one.mean() >= NOTABLE_SHARE)
        .max(Comparator.comparingDouble(Reading::mean))
        .map(
            one ->
                "At %s, %s of the messages arrived before their receive was posted."
                    .formatted(one.where(), Human.share(one.mean())))
        .orElse("");
  }
}
