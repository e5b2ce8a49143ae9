package weft.source.capture.mpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import weft.source.capture.mpi.Tables.Volume;
import weft.source.capture.mpi.Wire.Connection;
import weft.source.capture.transport.Flow;
import weft.source.capture.transport.Operation;
import weft.source.capture.transport.Service;
import weft.table.EndpointRow;
import weft.table.MessageRow;

class DetectionTest {
  private final Wire wire = new Wire();
  private final Random random = new Random(1);

  @Test
  void takesNoRepeatedRandomPayloadForMpiOrStorage() {
    for (int i = 0; i < 4000; i++) {
      byte[] noise = new byte[1 + random.nextInt(100)];
      random.nextBytes(noise);
      ByteBuffer payload = ByteBuffer.wrap(noise);
      repeat(wire.flow(1, 2, i % 2 == 0 ? Service.RC : Service.UD, null), payload, 20);
    }

    assertAllPlain(wire.finish(), 4000 * 20);
  }

  @Test
  void takesNoArrayOfOneSmallNumberForMpiOrStorage() {
    for (int value = 0; value < 256; value++) {
      for (int width : List.of(1, 2, 4, 8, 64)) {
        ByteBuffer payload = Wire.bytes(64);
        for (int at = 0; at < payload.limit(); at += width) {
          payload.put(at, (byte) value);
        }
        repeat(wire.flow(1, 2, Service.RC, null), payload, 20);
        repeat(wire.flow(1, 2, Service.UD, null), payload, 20);
      }
    }

    assertAllPlain(wire.finish(), 256 * 5 * 2 * 20);
  }

  @Test
  void takesAnyBytesOnAFlowThatIsBeyondDoubt() {
    ByteBuffer nvme = Wire.bytes(64).put(1, (byte) 0x40).put(39, (byte) 0x40);
    ByteBuffer nfs = Wire.bytes(256).put(7, (byte) 1).put(11, (byte) 32);
    ByteBuffer datagram = Wire.bytes(100).put(3, (byte) 0x11).putLong(8, Wire.tagWord(0, 1, 5));
    for (ByteBuffer sound :
        List.of(Wire.openibGet(0, 1, 5, 9, 9), Wire.ucx(0, 1, 5, 90), nvme, nfs, datagram)) {
      Flow flow = wire.flow(1, 2, sound.equals(datagram) ? Service.UD : Service.RC, null);
      for (short i = 0; i < 20_000; i++) {
        ByteBuffer payload = Wire.bytes(sound.limit()).put(0, sound, 0, sound.limit());
        if (flow.service() == Service.UD) {
          payload.putShort(4, i);
        }
        if (i < 20) {
          wire.send(flow, payload);
        } else {
          sendDamaged(flow, payload);
        }
      }
    }
    Tables tables = wire.finish();

    assertThat(tables.messages).isNotEmpty().allMatch(row -> row.bytes() >= 0);
    assertThat(tables.warnings).anyMatch(warning -> warning.contains("not understood"));
  }

  @Test
  void readsUcxBehindTheTwoBytePrefixOfMlx5() {
    Connection connection = wire.connect(1, 2);
    wire.send(connection.out(), Wire.ucx(2, Wire.tagWord(0, 0, 7), 100));
    wire.send(connection.back(), Wire.ucx(2, Wire.tagWord(0, 1, 7), 50));

    assertThat(wire.finish().pairs())
        .containsExactly(entry("0>1", new Volume(1, 100)), entry("1>0", new Volume(1, 50)));
  }

  @Test
  void readsRankZeroWithTagZeroThoughItsHeaderIsAllZeros() {
    Connection connection = wire.connect(1, 2);
    repeat(connection.out(), Wire.ucx(0, 0, 0, 8), 5);
    repeat(connection.back(), Wire.ucx(0, 1, 0, 8), 5);

    assertThat(wire.finish().pairs())
        .containsExactly(entry("0>1", new Volume(5, 40)), entry("1>0", new Volume(5, 40)));
  }

  @Test
  void countsADatagramThatUcxResendsOnceAcrossTheWrapOfItsSequence() {
    Flow flow = wire.flow(1, 2, Service.UD, null);
    ByteBuffer datagram = Wire.bytes(26).put(3, (byte) 0x11).putLong(8, Wire.tagWord(0, 1, 5));
    for (int sequence = 0; sequence < 70_000; sequence++) {
      wire.send(flow, datagram.putShort(4, (short) sequence));
      wire.send(flow, datagram.putShort(4, (short) Math.max(0, sequence - 100)));
    }

    assertThat(wire.finish().pairs().values()).containsExactly(new Volume(70_000, 700_000));
  }

  @Test
  void startsAnewWhenAnotherProcessGetsTheDatagramQueuePair() {
    Flow flow = wire.flow(1, 2, Service.UD, null);
    ByteBuffer greeting = Wire.bytes(48).put(3, (byte) 0x20).put(8, (byte) 1).put(28, (byte) 'n');
    for (int rank = 1; rank <= 2; rank++) {
      wire.send(flow, greeting.putInt(44, 1000 + rank));
      ByteBuffer datagram = Wire.bytes(26).put(3, (byte) 0x11).putLong(8, Wire.tagWord(0, rank, 5));
      for (short sequence = 2; sequence < 7; sequence++) {
        wire.send(flow, datagram.putShort(4, sequence));
      }
    }

    assertThat(wire.finish().pairs())
        .containsExactly(
            entry("1>0.0.0.2", new Volume(5, 50)), entry("2>0.0.0.2", new Volume(5, 50)));
  }

  @Test
  void takesNoHostNameThatUcxMayHaveCutShort() {
    List<String> hosts = List.of("ip-10-20-30-41", "ip-10-20-30-101", "ip-10-20-30-101");
    for (int node = 1; node <= hosts.size(); node++) {
      ByteBuffer greeting = Wire.bytes(48).put(3, (byte) 0x20).put(8, (byte) 1).putInt(44, 1000);
      greeting.put(28, hosts.get(node - 1).getBytes(StandardCharsets.US_ASCII));
      wire.send(wire.flow(node, 1 + node % hosts.size(), Service.UD, null), greeting);
    }

    assertThat(wire.finish().endpoints.values())
        .extracting(EndpointRow::host)
        .containsExactlyInAnyOrder("ip-10-20-30-41", "0.0.0.2", "0.0.0.3");
  }

  @Test
  void tellsAQueuePairForRendezvousDataFromAnotherProgramsReads() {
    Connection envelopes = wire.connect(1, 2);
    wire.send(envelopes.back(), Wire.openib(0, 1, 5, 0));
    wire.send(envelopes.out(), Wire.openibGet(0, 0, 5, 30_000, 0x7000_0000));
    wire.read(wire.connect(2, 1), 0x7000_0000, 30_000);
    wire.read(wire.connect(2, 1), 0x9000_0000L, 4096);

    assertThat(wire.finish().pairs())
        .containsOnly(
            entry("0>1", new Volume(1, 30_000)),
            entry("1>0", new Volume(1, 0)),
            entry("0.0.0.1>0.0.0.2", new Volume(1, 4096)));
  }

  @Test
  void takesNoRendezvousDataForAnEagerWriteThoughItLooksLikeOne() {
    Connection connection = wire.connect(1, 2, 77, 1, 0);
    wire.send(connection.out(), Wire.openibGet(0, 0, 5, 4096, 0));
    wire.transfer(connection.out(), Operation.WRITE, 4096, 0x1000, Wire.openib(0, 0, 9, 4078));

    assertThat(wire.finish().pairs()).containsExactly(entry("0>1", new Volume(1, 4096)));
  }

  @Test
  void takesNoRanksFromTheTagWordOfMpich() {
    Connection connection = wire.connect(1, 2);
    repeat(connection.out(), Wire.ucx(1, 0, 8), 20);
    repeat(connection.back(), Wire.ucx(1, 1L << 32, 8), 20);
    Tables tables = wire.finish();

    assertThat(tables.pairs()).containsOnlyKeys("0.0.0.1>0.0.0.2", "0.0.0.2>0.0.0.1");
    assertThat(tables.warnings).singleElement().asString().contains("addresses");
  }

  private void repeat(Flow flow, ByteBuffer payload, int times) {
    for (int i = 0; i < times; i++) {
      wire.send(flow, payload);
    }
  }

  private void sendDamaged(Flow flow, ByteBuffer payload) {
    for (int i = 0; i < 4; i++) {
      payload.put(random.nextInt(1 + random.nextInt(payload.limit())), (byte) random.nextInt());
    }
    int length = random.nextInt(payload.limit() + 1);
    payload.limit(random.nextBoolean() ? length : random.nextInt(length + 1));
    Operation operation = random.nextInt(4) == 0 ? Operation.WRITE : Operation.SEND;
    wire.transfer(flow, operation, length, random.nextLong(), payload);
  }

  private static void assertAllPlain(Tables tables, int messages) {
    assertThat(tables.messages).extracting(MessageRow::kind).containsOnly("other");
    assertThat(tables.pairs()).containsOnlyKeys("0.0.0.1>0.0.0.2");
    assertThat(tables.messages.size()).isEqualTo(messages);
  }
}
