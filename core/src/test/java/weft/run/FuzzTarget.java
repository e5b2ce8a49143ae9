package weft.run;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import weft.WeftException;
import weft.fabric.Fabric;
import weft.fabric.FatTree;
import weft.hosts.HostList;
import weft.hosts.RankSet;
import weft.merge.Merger;
import weft.simulate.CampaignFile;
import weft.simulate.FlowFile;
import weft.simulate.ScenarioFile;
import weft.source.HostClocks;
import weft.source.InputFile;
import weft.source.LogHints;
import weft.source.Source;
import weft.source.SourceFormat;
import weft.table.Row;
import weft.table.RowSink;
import weft.units.Dates;
import weft.units.Quantities;
import weft.units.Rates;

/**
 * Gives bytes to one parser, which must read them or refuse them with a message for the user. A
 * target is a format's name for {@code --as}, or one of those in {@link #parse}.
 */
public final class FuzzTarget {
  private static final Path HOME = Path.of(System.getProperty("weft.home"));
  private static final Path TRACE = HOME.resolve("core/src/test/resources/otf2/ring_trace");
  private static final Path SEEDS = HOME.resolve("scripts/checks/fuzz/seeds");
  private static final Path CAPTURE = SEEDS.resolve("capture/4");
  private static final Path CRAY_LOG = HOME.resolve("examples/cray-logs/synthetic-netwatch.log");
  private static final List<String> SURVEYED = List.of("recording", "otf2");
  private static final Formats FORMATS = new Formats(LogHints.NONE);
  private static final Fabric FABRIC = FatTree.parse("fat-tree:radix=4,levels=2");
  private static final List<Consumer<String>> VALUES =
      List.of(
          HostList::expand,
          RankSet::parse,
          Dates.in(null)::nanos,
          Quantities::nanoseconds,
          Quantities::bytes,
          Rates::bytesPerSecond);
  private static final RowSink NOWHERE =
      new RowSink() {
        @Override
        public void add(Row row) {}

        @Override
        public void warn(String message) {}
      };

  private static FuzzTarget fuzzed;

  private final String name;
  private final Path folder;

  FuzzTarget(String name, Path folder) throws IOException {
    this.name = name;
    this.folder = folder;
    if (name.startsWith("otf2")) {
      FileUtils.copyDirectory(TRACE.toFile(), folder.toFile());
    }
  }

  /**
   * Jazzer calls this with a target's name and an empty folder, before its clock starts. The seeds
   * load the parser's classes, which take seconds to instrument.
   */
  public static void fuzzerInitialize(String[] arguments) throws IOException {
    fuzzed = new FuzzTarget(arguments[0], Path.of(arguments[1]));
    for (File seed : FileUtils.listFiles(SEEDS.resolve(arguments[0]).toFile(), null, false)) {
      fuzzed.accept(Files.readAllBytes(seed.toPath()));
    }
  }

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    fuzzed.accept(input);
  }

  void accept(byte[] input) throws IOException {
    try {
      parse(input);
    } catch (WeftException refused) {
      // Anything else would reach the user as an internal error.
    }
  }

  private void parse(byte[] input) throws IOException {
    switch (name) {
      case "values" -> parseValue(new String(input, StandardCharsets.UTF_8));
      case "scenario" -> ScenarioFile.read(write("input", input));
      case "campaign" -> CampaignFile.read(write("input", input), null);
      case "flows" -> FlowFile.read(write("input", input), FABRIC);
      case "manifest" -> Manifest.read(write("manifest.json", input).getParent());
      case "line-patterns" -> {
        LogHints hints = new LogHints(null, null, null, List.of(write("input", input)), null);
        read(new Formats(hints).named("patterns"), CRAY_LOG);
      }
      case "otf2-definitions" -> read(FORMATS.named("otf2"), write("eztrace_log.def", input));
      case "otf2-tables" -> read(FORMATS.named("otf2"), write("eztrace_log/0.def", input));
      case "otf2-events" -> read(FORMATS.named("otf2"), write("eztrace_log/0.evt", input));
      case "recording" -> read(FORMATS.named(name), write("node.trace", Checksums.mended(input)));
      case "capture-pair" -> read(FORMATS.named("capture"), write("input", input), CAPTURE);
      case "tau" -> read(FORMATS.named(name), write("profile.0.0.0", input));
      case "cube" -> read(FORMATS.named(name), write("app.p2.r1/profile.cubex", input));
      default -> read(FORMATS.named(name), write("input", input));
    }
  }

  private static void parseValue(String text) {
    for (Consumer<String> parser : VALUES) {
      try {
        parser.accept(text);
      } catch (IllegalArgumentException refused) {
        // The message of this subclass is not for the user.
        if (refused instanceof NumberFormatException) {
          throw refused;
        }
      }
    }
  }

  private Path write(String file, byte[] content) throws IOException {
    Path path = folder.resolve(file);
    FileUtils.writeByteArrayToFile(path.toFile(), content);
    return path;
  }

  private void read(SourceFormat format, Path... paths) {
    List<InputFile> files = Stream.of(paths).map(InputFile::new).toList();
    if (!format.recognizes(files.get(0))) {
      format.nearMiss(files.get(0));
    }
    for (Source source : format.group(files)) {
      HostClocks clocks = HostClocks.AGREEING;
      if (SURVEYED.contains(format.name())) {
        try (Merger merger = new Merger(folder)) {
          source.survey(merger);
          clocks = merger.finish(NOWHERE);
        }
      }
      source.read(clocks, NOWHERE);
    }
  }
}
