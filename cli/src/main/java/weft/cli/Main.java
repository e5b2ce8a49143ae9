package weft.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import weft.AtExit;
import weft.WeftException;
import weft.cli.output.InertWriter;
import weft.cli.output.Terminal;

/** The {@code weft} command. */
@Command(
    name = "weft",
    scope = ScopeType.INHERIT,
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    sortOptions = false,
    sortSynopsis = false,
    abbreviateSynopsis = true,
    usageHelpWidth = 100,
    description = {
      "Example: weft record -o job.weft -- mpirun -n 4 ./app",
      "",
      "Shows what the network and the storage did to an HPC job. Start with 'weft demo'.",
      "'weft COMMAND --help' has a command's options, and docs/commands.md leads to the manual."
    })
public final class Main {
  static final List<Class<?>> COMMANDS =
      List.of(
          RecordCommand.class,
          DiagnoseCommand.class,
          TallyCommand.class,
          MatrixCommand.class,
          PhasesCommand.class,
          DistributionCommand.class,
          FlowsCommand.class,
          DiffCommand.class,
          CountersCommand.class,
          TimelineCommand.class,
          ReportCommand.class,
          SweepCommand.class,
          ProfileCommand.class,
          ModelCommand.class,
          ScalingCommand.class,
          ExtrapCommand.class,
          MonitorCommand.class,
          FabricCommand.class,
          SimulateCommand.class,
          InterferenceCommand.class,
          ReplayCommand.class,
          AdviseCommand.class,
          ThrottleCommand.class,
          EventsCommand.class,
          JobsCommand.class,
          ExposureCommand.class,
          ScenarioCommand.class,
          PredictCommand.class,
          SqlCommand.class,
          InfoCommand.class,
          ImportCommand.class,
          ArchiveCommand.class,
          DoctorCommand.class,
          DemoCommand.class);

  @Option(names = "--debug", scope = ScopeType.INHERIT, description = "Show stack traces.")
  private boolean debug;

  private Main() {}

  public static void main(String[] args) {
    Ansi help = Terminal.showsColour() ? Ansi.ON : Ansi.OFF;
    System.exit(run(writer(FileDescriptor.out), writer(FileDescriptor.err), help, args));
  }

  /** Runs one command and gives its exit status. */
  public static int run(PrintWriter out, PrintWriter err, String... args) {
    return run(out, err, Ansi.OFF, args);
  }

  static int run(PrintWriter out, PrintWriter err, Ansi help, String... typed) {
    String[] args = helpAsOption(typed);
    Main main = new Main();
    CommandLine commandLine = new CommandLine(main);
    addCommands(commandLine, List.of(args));
    commandLine
        .setOut(new InertWriter(out, false))
        .setErr(new InertWriter(err, true))
        .setColorScheme(CommandLine.Help.defaultColorScheme(Ansi.OFF))
        .setExecutionStrategy(parsed -> helpOrRun(parsed, out, help))
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setParameterExceptionHandler(WrongUsage::report)
        .setExecutionExceptionHandler(main::failure);
    try {
      return commandLine.execute(args);
    } catch (OutOfMemoryError e) {
      err.println("weft: out of memory; allow more with WEFT_JAVA_OPTS=-Xmx4g");
      return CommandLine.ExitCode.SOFTWARE;
    } finally {
      out.flush();
      err.flush();
    }
  }

  /** {@code weft help tally} is {@code weft tally --help}. */
  private static String[] helpAsOption(String[] args) {
    return args.length > 0 && args[0].equals("help")
        ? Stream.concat(Stream.of(args).skip(1), Stream.of("--help")).toArray(String[]::new)
        : args;
  }

  /** Every command with all its options, for the man pages and the shell completion. */
  public static CommandLine complete() {
    CommandLine weft = new CommandLine(new Main());
    COMMANDS.forEach(type -> weft.addSubcommand(new CommandLine(type)));
    return weft;
  }

  /**
   * Reads the options of the named command alone, since those of all take half a second. The others
   * are there only where Weft's own help may list them.
   */
  private static void addCommands(CommandLine weft, List<String> args) {
    String named = args.stream().filter(word -> !word.startsWith("-")).findFirst().orElse("");
    boolean mayList =
        args.indexOf(named) != 0 || COMMANDS.stream().noneMatch(type -> nameOf(type).equals(named));
    for (Class<?> type : COMMANDS) {
      Command command = type.getAnnotation(Command.class);
      if (command.name().equals(named)) {
        weft.addSubcommand(new CommandLine(type));
      } else if (mayList) {
        CommandSpec summary = CommandSpec.create();
        summary.usageMessage().header(command.header());
        weft.addSubcommand(command.name(), summary);
      }
    }
  }

  static String nameOf(Class<?> command) {
    return command.getAnnotation(Command.class).name();
  }

  /** Help holds none of the user's text, so its colours need not pass the {@link InertWriter}. */
  private static int helpOrRun(ParseResult parsed, PrintWriter raw, Ansi help) {
    for (CommandLine command : parsed.asCommandLineList()) {
      if (command.isUsageHelpRequested()) {
        command.usage(raw, help);
        return CommandLine.ExitCode.OK;
      }
    }
    return new CommandLine.RunLast().execute(parsed);
  }

  private int failure(Exception error, CommandLine command, ParseResult parsed) {
    if (AtExit.hasBegun()) {
      return CommandLine.ExitCode.SOFTWARE;
    }
    String message =
        error instanceof WeftException
            ? String.valueOf(error.getMessage())
            : "internal error (" + error + "); --debug shows where";
    Remarks.tell(command.getErr(), message);
    if (debug) {
      error.printStackTrace(command.getErr());
    }
    return CommandLine.ExitCode.SOFTWARE;
  }

  private static PrintWriter writer(FileDescriptor stream) {
    return new PrintWriter(new FileOutputStream(stream), false, StandardCharsets.UTF_8);
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"weft " + Main.class.getPackage().getImplementationVersion()};
    }
  }
}
