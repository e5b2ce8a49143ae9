package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static weft.cli.Commands.weft;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds for every command. */
class ConventionsTest {
  private static Path job;

  @TempDir Path folder;

  @BeforeAll
  static void writeJob(@TempDir Path shared) {
    job = SyntheticJob.write(shared.resolve("job.weft"));
  }

  static Stream<String> commands() {
    return Main.COMMANDS.stream().map(Main::nameOf);
  }

  @ParameterizedTest
  @MethodSource("commands")
  void opensItsHelpWithAnExample(String command) {
    assertThat(weft(command, "--help").succeeded().out().lines().limit(3))
        .anyMatch(line -> line.startsWith("Example: weft " + command));
  }

  @ParameterizedTest
  @ValueSource(strings = {"--help", "--debug -h", "taly --help", "help"})
  void listsEveryCommandWithWhatItDoes(String line) {
    String help = weft(List.of(line.split(" ", -1))).out();

    assertThat(commands())
        .allSatisfy(name -> assertThat(help).containsPattern("\n  " + name + " +(?!Example)[A-Z]"));
  }

  @ParameterizedTest
  @CsvSource({
    "2, tally, INPUT",
    "2, taly JOB, unknown command 'taly' (did you mean 'tally'?)",
    "2, analyze JOB, unknown command 'analyze'; see",
    "2, job.weft tally, the command comes first",
    "2, --format csv tally JOB, the command comes first",
    "2, fabric wiring.txt, one of summary",
    "2, tally JOB --fromat=csv, (did you mean '--format'?)",
    "2, tally JOB -o out.csv, unknown option '-o'; see",
    "2, tally JOB --by colour, colour' is none of name",
    "2, demo nowhere, none of record",
    "2, interference a.toml b.toml, b.toml' is one argument too many",
    "1, interference JOB, no scenario file",
    "2, predict apply JOB site.model, the model's file first",
    "127, record -o JOB.new.weft job.weft -- true, name the run with -o",
    "2, tally JOB --format xml, xml",
    "2, matrix JOB --from soon, 100ms",
    "2, matrix JOB --from 2 --to 1, later than",
    "2, sql JOB, query",
    "2, sql JOB JOB, query",
    "2, import JOB -o JOB --force --append, not both",
    "1, import JOB -o JOB --force, is a run already",
    "1, tally nowhere.weft, nowhere.weft: no such file",
    "1, info JOB/manifest.json, no format",
    "1, sql JOB SELEC, syntax error",
    "1, sql JOB FROM(nothing), nothing"
  })
  void failsWithItsStatusAndOneLineThatNamesTheCause(int status, String line, String cause) {
    Outcome outcome =
        weft(Stream.of(line.split(" ", -1)).map(w -> w.replace("JOB", job + "")).toList());

    assertThat(outcome.status()).isEqualTo(status);
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err()).hasLineCount(1).startsWith("weft: ").contains(cause);
  }

  @Test
  void takesHelpAsACommand() {
    assertThat(weft("help", "fabric", "route").succeeded().out()).contains("--src");
  }

  @Test
  void asksForTheLogBehindDarshanParsersText() throws IOException {
    Path text = Files.writeString(folder.resolve("job.txt"), "# darshan log version: 3.21\n");

    assertThat(weft("tally", text).err()).contains("give the .darshan log itself");
  }

  @Test
  void showsAStackTraceWithDebug() {
    assertThat(weft("tally", "nowhere.weft", "--debug").err()).contains("\tat weft.");
  }

  @Test
  void warnsOnStandardErrorOrFailsWithStrict() {
    Path cut = SyntheticJob.write(folder.resolve("cut.weft"), "skipped 3 \033records");

    Outcome lenient = weft("tally", cut, "--format=csv");
    assertThat(lenient.csv()).hasSize(1);
    assertThat(lenient.err()).isEqualTo("weft: warning: skipped 3 \\u001brecords\n");
    Outcome strict = weft("tally", cut, "--strict");
    assertThat(strict.status()).isOne();
    assertThat(strict.out()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"table", "csv", "json"})
  void endsAnEndlessResultQuietlyWhenThePipeClosesAndLeavesNoFiles(String format) {
    Outcome outcome =
        inShell("\"$@\" | head -1", "sql", job, "FROM range(1e15::BIGINT)", "--format", format);

    assertThat(outcome.succeeded().out()).hasLineCount(1);
    assertThat(outcome.err()).isEmpty();
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void leavesNoFilesWhenInterrupted() {
    String script =
        "sh -c 'echo $$ >pid; exec \"$@\"' sh \"$@\" | { read -r; kill $(cat pid); rm pid; cat >/dev/null; }";
    Outcome outcome = inShell(script, "sql", job, "FROM range(1e15::BIGINT)", "--format=csv");

    assertThat(outcome.err()).doesNotContain("weft");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void failsWhenItsOutputCannotBeWritten() {
    Outcome outcome = inShell("\"$@\" >/dev/full", "tally", job);
    assertThat(outcome.status()).isOne();
    assertThat(outcome.err()).hasLineCount(1).contains("standard output");
  }

  @Test
  void drawsTheMatrixOnATerminalInColourUnlessAskedNotTo() {
    assertThat(inShell("NO_COLOR= TERM=xterm \"$@\"", "matrix", job).out()).contains("\033[38;5;");
    assertThat(inShell("NO_COLOR=1 \"$@\"", "matrix", job).out())
        .contains("400 B in 4 messages", "3 ████·")
        .doesNotContain("\033");
  }

  @Test
  void spellsOutControlCharactersInCsvOnATerminal() {
    assertThat(inShell("\"$@\"", "sql", job, "SELECT chr(27) AS c", "--format=csv").out())
        .isEqualTo("c\n\\u001b\n");
  }

  @Test
  void coloursHelpOnATerminal() {
    String coloured = inShell("NO_COLOR= TERM=xterm \"$@\"", "tally", "--help").succeeded().out();

    assertThat(coloured).contains("\033[");
    assertThat(coloured.replaceAll("\033\\[\\d+m", "")).isEqualTo(weft("tally", "--help").out());
  }

  @Test
  void documentsEveryCommand() throws IOException {
    assertThat(Files.readString(Commands.HOME.resolve("docs/commands.md")))
        .contains(commands().map(command -> "[`" + command + "`]").toList());
  }

  /** Runs Weft, believing in a terminal, as the {@code "$@"} of a script. */
  private Outcome inShell(String script, Object... arguments) {
    List<String> java =
        List.of(
            ProcessHandle.current().info().command().orElseThrow(),
            "--enable-native-access=ALL-UNNAMED",
            "-Djava.io.tmpdir=" + folder,
            "-Dweft.terminal=true",
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName());
    return Commands.run(
        folder, "bash", "-o", "pipefail", "-c", script, "-", java, List.of(arguments));
  }
}
