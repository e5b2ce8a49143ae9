package weft.source.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weft.WeftException;
import weft.source.InputFile;
import weft.source.ReadStudy;

/** A slash stands for a line break here. */
class MeasurementsCsvTest {
  private static final MeasurementsCsvFormat FORMAT = new MeasurementsCsvFormat();

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "p,time/2,1.5/1024,2400.25",
        "\ufeffP,TIME\r/2,1.5\r/1024,2400.25\r/",
        "p;time/2;1,5/1.024;2.400,25",
        "sep=;/p;time/2;1,5/1 024;2\u00a0400,25",
        "p\ttime/2\t1,5/1024\t2400,25",
        "\"p\", \"time\"/\"2\", \"1.5\"/\"1,024\", \"2,400.25\"",
        "Scaling, December,/Nodes:,4/,,/,p,Time (s),/,2,1.5,/,,/,1024,2400.25,",
        "p,time [ms]/2,1500/1024,2400250",
        "p,time/,ms/2,1500/1024,2400250",
        "p,time/2,1500 ms/1024,00:40:00.25",
        "# p  time (s)/   2  1.5/# redone/1024  2400.25",
        "p,time/2,1.5/p,time/1024,2400.25",
        ",date,p,rep,time,stddev,note/0,2026-01-05,2,1,1.5,0.1,/1,2026-01-06,1024,1,2400.25,3,slow",
        "metric,value,p/Time,1.5,2/time,2400.25,1024",
        "p,metric,value,unit/2,time,1500,ms/1024,time,2400.25,s"
      })
  void readsOneStudyHoweverItIsSaved(String content) {
    assertThat(FORMAT.recognizes(new InputFile(write(content)))).isTrue();
    assertThat(read(content).lines())
        .containsExactly("p:2 <root> time 1.5", "p:1024 <root> time 2400.25");
    assertThat(read(content).warnings()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          nodes,n,runtime_s,bytes/1,9,2,8 | nodes:1,n:9 <root> runtime_s 2.0/nodes:1,n:9 <root> bytes 8.0
          bytes,time,p/8,2,1              | p:1 <root> bytes 8.0/p:1 <root> time 2.0
          p,size,time/1,4KiB,2            | p:1,size:4096 <root> time 2.0
          p,time,size/1,2,8               | p:1 <root> time 2.0/p:1 <root> size 8.0
          Atoms used,time_ms/9,500        | Atoms_used:9 <root> time_s 0.5
          p,Memory (MB)/1,2               | p:1 <root> memory (MB) 2.0
          p,run1,Run 2/1,2,2              | p:1 <root> time 2.0/p:1 <root> time 2.0
          p,k,callpath,value/1,3,a->b,2   | p:1,k:3 a->b value 2.0
          p,solve,io/1,2.5,3/2,1.5,       | p:1 <root> solve 2.5/p:1 <root> io 3.0/p:2 <root> solve 1.5
          metric:n,ignore:p,param:time/1,2,3 | time:3 <root> n 1.0
          P,N,Region,Time/1,2,Solve,3     | p:1,N:2 Solve time 3.0
          n,N,time/1,2,3                  | n:1,N:2 <root> time 3.0
          """)
  void tellsParametersFromMetrics(String content, String rows) {
    assertThat(read(content).lines()).containsExactly(rows.split("/"));
  }

  @Test
  void takesAColumnThatWasVariedAtEachScaleForAParameter() {
    assertThat(read("p,cells,time/1,10,5/1,20,6/2,10,7/2,20,8").lines())
        .startsWith("p:1,cells:10 <root> time 5.0");
  }

  @Test
  void keepsGroupsOfRowsApart() {
    assertThat(read("machine,p,time/a,1,5/a,2,6/b,1,7/b,2,8").lines())
        .containsExactly("p:1 a time 5.0", "p:2 a time 6.0", "p:1 b time 7.0", "p:2 b time 8.0");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          p,time/1,2/2,n.a./4,3/Total,5  | 2 | 2 entries, the first in line 3
          p,time/1,2/2,3/threads,time/1,9 | 2 | from line 4: another table
          p;time/1;1.234/2;2.345          | 2 | '1.234' is read as having decimals
          """)
  void warnsOfWhatItSkipsOrGuesses(String content, int rows, String warning) {
    assertThat(read(content).rows()).hasSize(rows);
    assertThat(read(content).warnings()).anyMatch(each -> each.contains(warning));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          p,steps,time/1,10,5/2,20,6 | line 1: 'steps' could be a parameter or a metric; name it param:steps
          p;time/512;3/1.024;4       | line 3: '1.024' may have decimals or thousands
          p,time/1,2,5/2,3,5         | line 2: it has more cells than the header
          time,bytes/1,2             | line 1: no column of numbers is a parameter
          p,p,time/1,2,3             | the same name
          p,time                     | needs a header such as p,time, and below it rows
          """)
  void refusesToGuess(String content, String message) {
    assertThatThrownBy(() -> read(content))
        .isInstanceOf(WeftException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "job,user,nodes,start,end/1,ann,4,100,200",
        "host,device,name,time_ns,value/a,hsn0,rx,100,200",
        "time,node,port,severity,count/100,4,1,warning,2",
        "access,bw,total(s),numTasks,iter/write,665.9,0.003,2,0",
        "api,name,calls,time_s/mpi,MPI_Send,4,0.5",
        "p,time_s,speedup,predicted/2,1.5,1,false",
        "year,sales/2025,4",
        "We ran it on p nodes, in no time/It took 3 or 4 days, all told/Then we went home"
      })
  void leavesOtherTablesAlone(String content) {
    assertThat(FORMAT.recognizes(new InputFile(write(content)))).isFalse();
  }

  private Path write(String content) {
    return ReadStudy.write(folder, content.replace('/', '\n'));
  }

  private ReadStudy read(String content) {
    return ReadStudy.of(FORMAT, write(content));
  }
}
