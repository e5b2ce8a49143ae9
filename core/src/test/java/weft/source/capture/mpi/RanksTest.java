package weft.source.capture.mpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import org.junit.jupiter.api.Test;
import weft.source.capture.mpi.Tables.Volume;
import weft.source.capture.mpi.Wire.Connection;
import weft.table.EndpointRow;

class RanksTest {
  private final Wire wire = new Wire();

  @Test
  void anAddressNamesItsOnlyRank() {
    for (int rank = 0; rank < 3; rank++) {
      wire.send(wire.connect(rank, (rank + 1) % 3).out(), Wire.ucx(0, rank, 5, 10));
    }

    assertThat(wire.finish().pairs()).containsOnlyKeys("0>1", "1>2", "2>0");
  }

  @Test
  void aSilentRankIsNotTakenForItsNeighbourOnTheNode() {
    // Of a ring with two ranks a node, only the odd ones send over the wire, and to even ones.
    for (int node = 0; node < 3; node++) {
      wire.send(wire.connect(node, (node + 1) % 3).out(), Wire.ucx(0, 2 * node + 1, 5, 10));
    }
    Tables tables = wire.finish();

    assertThat(tables.pairs()).containsOnlyKeys("1>0.0.0.1", "3>0.0.0.2", "5>0.0.0.0");
    assertThat(tables.warnings).singleElement().asString().contains("world ranks", ": 3;");
  }

  @Test
  void ranksOfAnotherCommunicatorAloneAreNoWorldRanks() {
    exchange(wire.connect(1, 2), 3, 0, 1);

    assertThat(wire.finish().pairs()).containsOnlyKeys("0.0.0.1>0.0.0.2", "0.0.0.2>0.0.0.1");
  }

  @Test
  void aRankInAnotherCommunicatorLinksTheConnectionsOfOneProcess() {
    // Ranks 0 and 1 are on node 1, 2 and 3 on node 2. Communicator 3 reverses them.
    for (int rank = 0; rank < 2; rank++) {
      Connection connection = wire.connect(1, 2);
      exchange(connection, 0, rank, rank + 2);
      exchange(connection, 3, 3 - rank, 1 - rank);
    }
    exchange(wire.connect(1, 2), 3, 3, 0);

    assertThat(wire.finish().pairs()).containsOnlyKeys("0>2", "2>0", "1>3", "3>1", "0>3", "3>0");
  }

  @Test
  void aCopyOfTheWorldNamesTheOtherRanksWithAWarning() {
    Connection connection = wire.connect(1, 2);
    exchange(connection, 0, 4, 5);
    exchange(connection, 3, 4, 5);
    exchange(wire.connect(1, 3), 3, 4, 9);
    Tables tables = wire.finish();

    assertThat(tables.pairs()).containsOnlyKeys("4>5", "5>4", "4>9", "9>4");
    assertThat(tables.warnings).singleElement().asString().contains("another communicator");
  }

  @Test
  void aCommunicatorInAnotherOrderNamesNoRank() {
    Connection connection = wire.connect(1, 2);
    exchange(connection, 0, 0, 2);
    exchange(connection, 3, 0, 1);
    exchange(wire.connect(1, 3), 3, 0, 3);

    assertThat(wire.finish().pairs()).containsOnlyKeys("0>2", "2>0", "0>0.0.0.3", "0.0.0.3>0");
  }

  @Test
  void thePartsOfASplitCommunicatorLinkNothing() {
    // Ranks 0 and 1 of node 1 both have rank 0 in their halves.
    for (int rank = 0; rank < 2; rank++) {
      Connection connection = wire.connect(1, 2);
      exchange(connection, 0, rank, rank + 2);
      exchange(connection, 3, 0, 1);
    }
    wire.send(wire.connect(1, 3).out(), Wire.openib(3, 0, 5, 10));

    assertThat(wire.finish().pairs()).containsKey("0.0.0.1>0.0.0.3");
  }

  @Test
  void privateDataNamesTheEndsOfQueuePairsWithoutEnvelopes() {
    // Ranks 2 and 3 share node 2, and have three queue pairs each to rank 0.
    for (int client = 2; client < 4; client++) {
      wire.send(wire.connect(2, 1, 77, 0, client).out(), Wire.openib(0, client, 5, 1));
      wire.send(wire.connect(2, 1, 77, 0, client).back(), Wire.openib(3, 1, 5, 100 * client));
      wire.read(wire.connect(2, 1, 77, 0, client), 0x1000, 4096);
    }

    assertThat(wire.finish().pairs())
        .containsOnly(
            entry("2>0", new Volume(1, 1)),
            entry("3>0", new Volume(1, 1)),
            entry("0>2", new Volume(1, 200)),
            entry("0>3", new Volume(1, 300)));
  }

  @Test
  void jobIdsTellApartJobsThatShareNodesAtOnce() {
    exchange(wire.connect(1, 2, 77, 1, 0), 0, 0, 1);
    exchange(wire.connect(1, 2, 78, 1, 0), 0, 0, 1);

    assertTwoJobsOfTwoRanks(wire.finish());
  }

  @Test
  void aNewConnectionBetweenTheSameRanksAfterSilenceIsANewJob() {
    exchange(wire.connect(1, 2), 0, 0, 1);
    wire.pause(1);
    exchange(wire.connect(1, 2), 0, 0, 1);

    assertTwoJobsOfTwoRanks(wire.finish());
  }

  @Test
  void pairsThatTalkToNobodyElseAreOneJob() {
    for (int rank = 0; rank < 4096; rank += 2) {
      exchange(wire.connect(rank, rank + 1), 0, rank, rank + 1);
    }

    assertThat(wire.finish().endpoints.values())
        .hasSize(4096)
        .extracting(EndpointRow::job)
        .containsOnly("1");
  }

  private void exchange(Connection connection, int context, int from, int to) {
    wire.send(connection.out(), Wire.openib(context, from, 5, 10));
    wire.send(connection.back(), Wire.openib(context, to, 5, 10));
  }

  private static void assertTwoJobsOfTwoRanks(Tables tables) {
    assertThat(tables.endpoints.values())
        .extracting(endpoint -> endpoint.job() + "/" + endpoint.rank())
        .containsExactlyInAnyOrder("1/0", "1/1", "2/0", "2/1");
  }
}
