package weft.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import weft.run.Dataset;
import weft.scaling.Point;
import weft.scaling.ProfileFile;
import weft.scaling.Reduce;
import weft.scaling.Selection;
import weft.scaling.Study;

/** The options that say which series a study has. */
final class StudyOptions {
  /** For the description of a command's INPUT parameter. */
  static final String INPUT =
      "Runs, folders of runs, I/O logs and profiles, Extra-P's inputs, or a CSV.";

  static final class PointConverter implements ITypeConverter<Point> {
    @Override
    public Point convert(String text) {
      return Converters.parse(Point::parse, text);
    }
  }

  @Option(
      names = "--reduce",
      paramLabel = "max|mean|sum",
      order = 40,
      description = "How ranks combine. By default time is their mean, hits and size their sum.")
  private @Nullable Reduce reduce;

  @Option(
      names = "--file",
      paramLabel = "PATTERN",
      order = 41,
      description = "Count only calls on this file or in this folder; * is any text. Repeatable.")
  private List<String> files = new ArrayList<>();

  @Option(
      names = "--callpath",
      paramLabel = "PATTERN",
      order = 42,
      description = "Keep only these call paths, such as strace or 'MPI_File_*'. Repeatable.")
  private List<String> callpaths = new ArrayList<>();

  @Option(
      names = "--metric",
      paramLabel = "NAME",
      order = 43,
      description = "Keep only this metric, such as time, hits or size. Repeatable.")
  private List<String> metrics = new ArrayList<>();

  @Option(
      names = "--param",
      paramLabel = "NAME=VALUE",
      converter = PointConverter.class,
      order = 44,
      description = "Give all inputs this parameter. p is the number of ranks unless given.")
  private List<Point> labels = new ArrayList<>();

  @Option(
      names = "--keep-incomplete",
      order = 45,
      description = "Also take runs that failed, were killed or were recorded in part.")
  private boolean keepIncomplete;

  /** {@code unlessKept} applies to incomplete runs without {@code --keep-incomplete}. */
  Selection selection(Selection.Incomplete unlessKept) {
    return new Selection(
        reduce,
        files,
        callpaths,
        metrics,
        labels.stream().reduce(Point.EMPTY, Point::with),
        keepIncomplete ? Selection.Incomplete.KEEP : unlessKept);
  }

  /** Reads the study in which {@code points} are to be predicted, and reports its warnings. */
  Study read(InputOptions input, List<Path> paths, List<Point> points) {
    Set<String> asked =
        points.stream().flatMap(point -> point.names().stream()).collect(Collectors.toSet());
    try (Dataset data = input.open(paths)) {
      Study study =
          Study.of(
              data,
              selection(Selection.Incomplete.LAST_RESORT),
              asked,
              ProfileFile.reductionsIn(paths));
      input.report(study.warnings());
      return study;
    }
  }
}
