package weft.source.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weft.source.InputFile;
import weft.source.LogHints;
import weft.source.ReadRows;
import weft.table.EventRow;

@SuppressWarnings("StringConcatToTextBlock") // The line ends are what is tested.
class EventsCsvTest {
  private static final EventsCsvFormat FORMAT = new EventsCsvFormat(LogHints.NONE);
  private static final long TIME_NS = 1_750_161_900_000_000_000L;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "time,node,port,type,severity,count,text\n"
            + "2025-06-17T12:05:00Z,0x0002c90300000001,7,link-error,error,1200,\"a, b\"\n",
        "\uFEFFErrors in June\r\n\r\nEvent Type;Message;Level;Count;Timestamp (UTC);GUID;Port\r\n"
            + "Link Error;a, b;CRITICAL;1.200;17.06.2025 12:05;0x2C90300000001;7,0\r\n;;;\r\n",
        "date\ttime\tswitch\tport\tevent\tseverity\tcount\tmsg\n"
            + "6/17/2025\t12:05 PM\t0x2c90300000001\t7\tLINK_ERROR\terr\t1,200\ta, b"
      })
  void readsAnEventHoweverItWasSaved(String text) throws IOException {
    ReadRows rows = read(text);

    assertThat(rows.all(EventRow.class))
        .containsExactly(
            new EventRow(
                TIME_NS,
                "0x0002c90300000001",
                7,
                "link-error",
                "error",
                1200,
                "a, b",
                null,
                null,
                null,
                null,
                false));
    assertThat(rows.warnings).isEmpty();
  }

  @Test
  void countsWhatItSkipsAndKeepsAnUnknownTypeAsTheCode() throws IOException {
    ReadRows rows = read("time,type\n10,throttle\nsoon,throttle\n20\n30,fan\n");

    assertThat(rows.all(EventRow.class)).extracting(EventRow::code).containsExactly(null, "fan");
    assertThat(rows.warnings.get(0)).contains("skipped 2 lines, the first in line 3: 'soon'");
    assertThat(rows.warnings.get(1)).contains("gave the type 'other' to 1 line");
  }

  @Test
  void readsOnUntilARowShowsWhetherTheDayComesFirst() throws IOException {
    String open = "time,type\n" + "01/06/2025 10:00,throttle\n".repeat(2000);

    assertThatThrownBy(() -> read(open)).hasMessageContainingAll("line 2", "--dates");
    assertThat(read(open + "17/06/2025,throttle").all(EventRow.class).get(0).timeNs())
        .isEqualTo(1_748_772_000_000_000_000L);
  }

  @Test
  void masksKeysInTheText() throws IOException {
    assertThat(read("time,type,text\n10,other,bad M_Key:0x1234\n").all(EventRow.class))
        .extracting(EventRow::text)
        .containsExactly("bad M_Key:***");
  }

  @Test
  void leavesMeasurementsAlone() throws IOException {
    for (String text :
        List.of(
            "nodes,type,time\n2,weak,10.5\n4,weak,5.5\n",
            "timestamp,host,type,p,runtime\n2025-06-17 10:00,a,weak,2,10.5\n")) {
      assertThat(FORMAT.recognizes(new InputFile(write(text)))).as(text).isFalse();
    }
  }

  private ReadRows read(String text) throws IOException {
    Path file = write(text);
    assertThat(FORMAT.recognizes(new InputFile(file))).isTrue();
    return ReadRows.of(FORMAT, file);
  }

  private Path write(String text) throws IOException {
    return Files.writeString(folder.resolve("events.csv"), text);
  }
}
