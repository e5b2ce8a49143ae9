package weft.report;

import static weft.report.SyntheticJob.MS;
import static weft.report.SyntheticJob.START_NS;

import weft.table.EndpointRow;
import weft.table.FlowRow;
import weft.table.MessageRow;
import weft.table.PacketStatsRow;
import weft.table.RowSink;

/**
 * The rows of a capture of 2 s. Two ranks share each adapter, and what they send each other is left
 * out. Each phase has 20 rounds, 20 ms apart:
 *
 * <pre>
 *  100 ms  1,000 B to the next rank
 *  700 ms  6,000 B to each rank whose number differs in one bit
 * 1300 ms  300,000 B to rank 0; the last rank sends each twice, and is marked by ECN each time
 * </pre>
 *
 * A message is one packet with 58 bytes of headers.
 *
 * @param ranks a power of two
 */
record SyntheticCapture(int ranks) {
  private static final int ROUNDS = 20;
  private static final int HEADERS = 58;
  private static final long END_NS = START_NS + 2000 * MS;

  void addTo(RowSink sink) {
    for (int rank = 0; rank < ranks; rank++) {
      int node = rank / 2;
      String host = "node" + node;
      String address = "10.0." + node / 256 + "." + node % 256;
      sink.add(
          new EndpointRow(
              rank, "1", rank, host, address, null, null, START_NS, END_NS, null, null));
      addFlow(sink, rank, (rank + 1) % ranks, 100, 1000, 0);
      for (int bit = 1; bit < ranks; bit *= 2) {
        addFlow(sink, rank, rank ^ bit, 700, 6000, 0);
      }
      addFlow(sink, rank, 0, 1300, 300_000, rank == ranks - 1 ? 1 : 0);
    }
  }

  private void addFlow(RowSink sink, int src, int dst, long fromMs, long bytes, int resends) {
    if (src / 2 == dst / 2) {
      return;
    }
    String opcode = bytes > 10_000 ? "RC_WRITE_ONLY" : "RC_SEND_ONLY";
    int packets = 1 + resends;
    long wireBytes = packets * (bytes + HEADERS);
    long firstNs = START_NS + fromMs * MS;
    int sizeClass = 2 * Integer.highestOneBit((int) bytes);
    for (int round = 0; round < ROUNDS; round++) {
      long at = firstNs + round * 20L * MS;
      sink.add(
          new MessageRow(
              src, dst, at, null, 1, bytes, 1, null, "p2p", "wire", null, null, null, null));
      sink.add(
          new PacketStatsRow(
              src, dst, fromMs, at, at + MS, opcode, null, 0, sizeClass, packets, wireBytes,
              resends, 0, 0, resends, 0));
    }
    long troubles = (long) ROUNDS * resends;
    sink.add(
        new FlowRow(
            src,
            dst,
            fromMs,
            "rocev2",
            firstNs,
            firstNs + 380 * MS,
            (long) ROUNDS * packets,
            ROUNDS * wireBytes,
            ROUNDS * bytes,
            troubles,
            0,
            0,
            troubles,
            0,
            "RC",
            null,
            null,
            0));
  }
}
