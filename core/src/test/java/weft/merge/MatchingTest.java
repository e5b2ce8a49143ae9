package weft.merge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weft.source.Exchanges;
import weft.source.Exchanges.Channel;
import weft.source.Exchanges.Receive;
import weft.source.Exchanges.Send;
import weft.source.Exchanges.Skip;
import weft.table.MessageRow;

class MatchingTest {
  private static final Channel CHANNEL = new Channel(3, 0, 1, 7);
  private static final int SMALL_CHUNK = 500;

  @TempDir Path scratch;

  @Test
  void writesNothingForAnEmptySurvey() {
    Collected rows = merge(survey -> {});
    assertThat(rows.messages).isEmpty();
    assertThat(rows.warnings).isEmpty();
  }

  @Test
  void joinsBothEndsWithTheSendersBytes() {
    Collected rows =
        merge(
            survey -> {
              survey.receive(new Receive(CHANNEL, 90, 0, 150, 4096, 20, 21));
              survey.send(new Send(CHANNEL, 100, 0, 64, 10, 11L));
            });
    assertThat(rows.messages)
        .containsExactly(
            new MessageRow(0, 1, 100L, 150L, 1, 64, 7, 3, "p2p", "logical", 10L, 11L, 20L, 21L));
  }

  @Test
  void breaksTiesInTimeByCallAndThenByOrder() {
    Collected rows =
        merge(
            survey -> {
              survey.send(new Send(CHANNEL, 100, 0, 3, 2, null));
              survey.send(new Send(CHANNEL, 100, 1, 2, 1, null));
              survey.send(new Send(CHANNEL, 100, 0, 1, 1, null));
              for (int i = 1; i <= 3; i++) {
                survey.receive(new Receive(CHANNEL, i, 0, 300 - i, 0, i, 9));
              }
            });
    assertThat(rows.messages)
        .extracting(MessageRow::bytes, MessageRow::recvPostCall, MessageRow::sendDoneCall)
        .containsExactly(tuple(1L, 1L, null), tuple(2L, 2L, null), tuple(3L, 3L, null));
  }

  @Test
  void skipsTakeTheirTurnsAndGiveNoRows() {
    long many = 5_000_000_000L;
    Collected rows =
        merge(
            survey -> {
              survey.skip(new Skip(CHANNEL, true, 10, many));
              survey.skip(new Skip(CHANNEL, true, 11, 0));
              survey.send(new Send(CHANNEL, 20, 0, 8, 1, null));
              survey.send(new Send(CHANNEL, 30, 0, 8, 2, null));
              survey.receive(new Receive(CHANNEL, 5, 0, 15, 8, 1, 1));
              survey.skip(new Skip(CHANNEL, false, 16, many));
              survey.receive(new Receive(CHANNEL, 25, 0, 35, 8, 2, 2));
            });
    assertThat(rows.messages)
        .extracting(MessageRow::sendNs, MessageRow::recvNs)
        .containsExactly(tuple(20L, null), tuple(30L, 35L));
  }

  @Test
  void keepsALoneReceiveOnlyIfItsSenderWasNotRecorded() {
    Collected rows =
        merge(
            survey -> {
              survey.receive(new Receive(CHANNEL, 5, 0, 15, 8, 1, 1));
              survey.receive(new Receive(new Channel(3, 9, 1, 7), 20, 0, 25, 16, 2, 3));
            });
    assertThat(rows.messages)
        .containsExactly(
            new MessageRow(9, 1, null, 25L, 1, 16, 7, 3, "p2p", "logical", null, null, 2L, 3L));
  }

  @Test
  void clampsAndCountsWhatNoClockExplains() {
    Collected rows =
        merge(
            survey -> {
              survey.send(new Send(CHANNEL, 100, 0, 8, 1, null));
              survey.receive(new Receive(CHANNEL, 5, 0, 60, 8, 1, 1));
            });
    assertThat(rows.messages).extracting(MessageRow::recvNs).containsExactly(100L);
    assertThat(rows.warnings).singleElement().asString().startsWith("1 message would arrive");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 5, Integer.MAX_VALUE})
  void findsTheTruePairsAmongShuffledEndsThatSpill(int tags) {
    Random random = new Random(tags);
    List<MessageRow> truth = new ArrayList<>();
    List<Consumer<Exchanges>> ends = new ArrayList<>();
    for (long i = 0; i < 10_000; i++) {
      int tag = random.nextInt(tags) - tags / 2;
      Channel on = new Channel(random.nextInt(2), random.nextInt(2), random.nextInt(2), tag);
      long sendNs = 1_800_000_000_000_000_000L + i * 1000;
      long recvNs = sendNs + random.nextInt(1_000_000);
      Send send = new Send(on, sendNs, 0, random.nextLong(1L << 40), i, i + 1);
      Receive receive = new Receive(on, sendNs - 500, 0, recvNs, 0, i + 2, i + 3);
      ends.add(survey -> survey.send(send));
      ends.add(survey -> survey.receive(receive));
      truth.add(
          new MessageRow(
              on.src(),
              on.dst(),
              sendNs,
              recvNs,
              1,
              send.bytes(),
              tag,
              on.comm(),
              "p2p",
              "logical",
              i,
              i + 1,
              i + 2,
              i + 3));
    }
    Collections.shuffle(ends, random);
    List<MessageRow> found = merge(survey -> ends.forEach(end -> end.accept(survey))).messages;
    found.sort((a, b) -> Long.compare(a.sendNs(), b.sendNs()));
    assertThat(found).isEqualTo(truth);
    assertThat(scratch).isEmptyDirectory();
  }

  private Collected merge(Consumer<Exchanges> survey) {
    Collected rows = new Collected();
    try (Merger merger = new Merger(scratch, SMALL_CHUNK)) {
      merger.endpoint(0, "node");
      merger.endpoint(1, "node");
      survey.accept(merger);
      merger.finish(rows);
    }
    return rows;
  }
}
