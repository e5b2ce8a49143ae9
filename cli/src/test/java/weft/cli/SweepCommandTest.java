package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static weft.cli.Commands.weft;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.run.Manifest;

class SweepCommandTest {
  @TempDir Path folder;

  @Test
  void recordsRoundByRoundAndAddsOnlyWhatIsMissing() throws IOException {
    String script = "x={n}; echo \"${x}\" | awk '{print}' >>log; : {{n}}";
    sweep(script, "--param=n=1,2", "--repeat=2").succeeded();
    assertThat(log().subList(0, 2)).containsExactly("1", "2");
    assertThat(log()).hasSize(4);

    sweep(script, "--param=n=2.0,3").succeeded();
    assertThat(log()).hasSize(5).endsWith("3");
    assertThat(runs()).hasSize(5);
    Manifest last = Manifest.read(folder.resolve("study/n-3_r1.weft"));
    assertThat(last.parameters()).containsEntry("param.n", "3");
    assertThat(last.command().get(2)).contains("x=3;").endsWith(": {n}");
    assertThat(sweep("echo {n}", "--param=n=1").err()).contains("another command");
    assertThat(sweep(script, "--param=n=1", "--mode=profile").err()).contains("other options");
  }

  @Test
  void keepsNoFailedJobAndTriesItAgain() throws IOException {
    String script = "echo {n} >>log; [ {n} != 1 -o -e fixed ] || exit 7";
    assertThat(sweep(script, "--param=n=1,2").status()).isEqualTo(7);
    assertThat(runs()).containsExactly("n-2_r1.weft");

    Files.createFile(folder.resolve("fixed"));
    sweep(script, "--param=n=1,2").succeeded();
    assertThat(log()).containsExactly("1", "2", "1");
  }

  @ParameterizedTest
  @CsvSource({"KILL, 137", "TERM, 143"})
  void resumesAfterASignal(String signal, int status) throws IOException {
    String script =
        "echo {n} >>log; [ {n} != 2 -o -e again ] || { kill -%s $PPID; exec sleep 1; }"
            .formatted(signal);
    assertThat(Commands.run(folder, Recorded.WEFT, arguments(script, "--param=n=1,2,3")).status())
        .isEqualTo(status);
    assertThat(runs()).containsExactly("n-1_r1.weft");

    Files.createFile(folder.resolve("again"));
    sweep(script, "--param=n=1,2,3").succeeded();
    assertThat(log()).containsExactly("1", "2", "2", "3");
    assertThat(folder.resolve("study")).isDirectoryNotContaining("glob:**/.recording-*");
  }

  @Test
  void refusesAFolderThatAnotherSweepIsUsing() throws IOException {
    String inner =
        "\"%s\" sweep --param m=1 -o study -- echo {{m}} 2>log; : {n}".formatted(Recorded.WEFT);
    sweep("unset LD_PRELOAD; " + inner, "--param=n=1").succeeded();
    assertThat(log()).anyMatch(line -> line.contains("another sweep is running"));
  }

  @ParameterizedTest
  @CsvSource({
    "n=1, echo {n} {m}, no --param m",
    "n=1, echo ${n}, drop the $",
    "n=4k, echo {n}, not a plain number",
    "'n=1,1.0', echo {n}, twice"
  })
  void refusesAMistakeBeforeAnyJob(String parameter, String script, String cause) {
    Outcome outcome = sweep(script, "--param", parameter);

    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err()).hasLineCount(1).contains(cause);
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void keepsLabelsUntilARecordingIsConverted() {
    Path run = folder.resolve("late.weft");
    weft("record", "--param=p=64", "--convert=never", "-o", run, "true").succeeded();
    weft("import", run, "-o", run, "--param=n=0.5").succeeded();
    assertThat(Manifest.read(run).parameters())
        .containsEntry("param.p", "64")
        .containsEntry("param.n", "0.5");

    Recorded job = Recorded.job(folder, "--param=p=8", "touch", "file").succeeded();
    assertThat(Manifest.read(job.run()).parameters()).containsEntry("param.p", "8");
    assertThat(Commands.run(folder, Recorded.EXEC, "-o", "raw", "--param=p=9", "true").err())
        .contains("labelled p=8 already");
  }

  private Outcome sweep(String script, String... options) {
    return weft(arguments(script, options));
  }

  private List<String> arguments(String script, String... options) {
    return Stream.of(
            List.of("sweep", "--counters=none", "-o", folder.resolve("study").toString()),
            List.of(options),
            List.of("--", "sh", "-c", "cd \"$0\"; " + script, folder.toString()))
        .flatMap(List::stream)
        .toList();
  }

  private List<String> log() throws IOException {
    return Files.readAllLines(folder.resolve("log"));
  }

  private List<String> runs() {
    return Arrays.stream(folder.resolve("study").toFile().list())
        .filter(name -> !name.startsWith("."))
        .toList();
  }
}
