package weft.cli;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;
import weft.simulate.Spelling;

/** Says in one line what is wrong with a command line, where picocli would speak of its parser. */
final class WrongUsage {
  private WrongUsage() {}

  static int report(ParameterException error, String[] args) {
    CommandLine command = error.getCommandLine();
    if (args.length == 0) {
      command.usage(command.getErr());
    } else {
      CommandSpec spec = command.getCommandSpec();
      String cause =
          lateCommand(spec.root(), List.of(args))
              .or(() -> unknownWord(error, spec))
              .or(() -> wrongChoice(error.getArgSpec(), error.getValue()))
              .orElse(String.valueOf(error.getMessage()));
      Remarks.tell(command.getErr(), cause + "; see '" + spec.qualifiedName() + " --help'");
    }
    return CommandLine.ExitCode.USAGE;
  }

  private static Optional<String> lateCommand(CommandSpec weft, List<String> args) {
    List<String> words = args.stream().filter(word -> weft.findOption(word) == null).toList();
    return words.stream()
        .filter(weft.subcommands()::containsKey)
        .findFirst()
        .filter(name -> words.indexOf(name) > 0)
        .filter(name -> Spelling.nearest(words.get(0), commands(weft)).isEmpty())
        .map(name -> "the command comes first, as in 'weft " + name + " ...'");
  }

  private static Optional<String> unknownWord(ParameterException error, CommandSpec spec) {
    if (!(error instanceof UnmatchedArgumentException unmatched)
        || unmatched.getUnmatched().isEmpty()) {
      return Optional.empty();
    }
    String word = unmatched.getUnmatched().get(0);
    if (word.startsWith("-")) {
      String name = word.replaceFirst("=.*", "");
      List<String> options =
          spec.optionsMap().keySet().stream().filter(known -> known.startsWith("--")).toList();
      return Optional.of(
          "unknown option '%s'%s"
              .formatted(name, name.length() > "-x".length() ? guess(name, options) : ""));
    }
    if (spec.subcommands().isEmpty()) {
      return spec.positionalParameters().stream()
          .flatMap(parameter -> wrongChoice(parameter, word).stream())
          .findFirst()
          .or(() -> Optional.of("'" + word + "' is one argument too many"));
    }
    return Optional.of(
        spec.parent() == null
            ? "unknown command '" + word + "'" + guess(word, commands(spec))
            : "after '%s' comes one of %s, not '%s'"
                .formatted(spec.name(), String.join(", ", commands(spec)), word));
  }

  private static Optional<String> wrongChoice(@Nullable ArgSpec argument, @Nullable String typed) {
    if (argument == null
        || typed == null
        || argument.converters().length > 0
        || !argument.auxiliaryTypes()[0].isEnum()) {
      return Optional.empty();
    }
    String choices =
        Stream.of(argument.auxiliaryTypes()[0].getEnumConstants())
            .map(choice -> choice.toString().toLowerCase(Locale.ROOT))
            .collect(joining(", "));
    String name = argument instanceof OptionSpec option ? option.longestName() + ": " : "";
    return Optional.of(name + "'" + typed + "' is none of " + choices);
  }

  private static List<String> commands(CommandSpec spec) {
    return List.copyOf(spec.subcommands().keySet());
  }

  private static String guess(String typed, List<String> known) {
    return Spelling.nearest(typed, known).map(word -> " (did you mean '" + word + "'?)").orElse("");
  }
}
