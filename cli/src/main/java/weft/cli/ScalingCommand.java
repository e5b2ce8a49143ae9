package weft.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;
import weft.cli.output.Format;
import weft.scaling.Point;
import weft.scaling.ScalingTable;
import weft.scaling.Study;

@Command(
    name = "scaling",
    header = "Give speedup, efficiency and node hours by scale.",
    description = {
      "Example: weft scaling study/ --strong --predict p=1024",
      "",
      "Gives time, speedup, efficiency and node hours by scale, and the largest scale that keeps an"
          + " efficiency. It takes the wall time, unless --callpath and --metric choose a series."
    })
final class ScalingCommand implements Runnable {
  /** Reads 0.7, 70% and 70 alike. */
  static final class Share implements ITypeConverter<Double> {
    @Override
    public Double convert(String text) {
      String digits = text.strip().replaceFirst("\\s*%$", "");
      double number = digits.matches("\\d*\\.?\\d+") ? Double.parseDouble(digits) : 0;
      double share = text.contains("%") || number >= 2 ? number / 100 : number;
      if (share <= 0 || share > 1) {
        throw new TypeConversionException(
            "'" + text + "' is not an efficiency above 0 and up to 100%, such as 70% or 0.7");
      }
      return share;
    }
  }

  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "INPUT", arity = "1..*", description = StudyOptions.INPUT)
  private List<Path> paths;

  @Option(names = "--strong", order = 1, description = "The problem is the same at every scale.")
  private boolean strong;

  @Option(names = "--weak", order = 2, description = "The problem grows with the scale.")
  private boolean weak;

  @Option(
      names = "--efficiency",
      paramLabel = "SHARE",
      converter = Share.class,
      order = 20,
      description = "Find the largest scale that keeps this efficiency; 70%% or 0.7 by default.")
  private double efficiency = 0.7;

  @Option(
      names = "--ranks-per-node",
      paramLabel = "N",
      order = 21,
      description = "For node hours. By default as in the runs, or 1 if they name no hosts.")
  private @Nullable Integer ranksPerNode;

  @Option(
      names = "--at",
      paramLabel = "NAME=N[,...]",
      converter = StudyOptions.PointConverter.class,
      order = 22,
      description = "The values of the other parameters, if the study varies several.")
  private Point at = Point.EMPTY;

  @Mixin private PredictOptions predict;
  @Mixin private StudyOptions choice;
  @Mixin private FormatOption output;
  @Mixin private InputOptions input;

  @Override
  public void run() {
    if (strong == weak) {
      throw usage("give either --strong or --weak");
    }
    if (ranksPerNode != null && ranksPerNode < 1) {
      throw usage("--ranks-per-node must be 1 or more");
    }
    Study study = choice.read(input, paths, predict.points());
    String scale = study.parameters().scale();
    List<Point> points = points(study);
    Point others = points.isEmpty() ? study.parameters().spelled(at) : points.get(0);
    checkOthers(study, others, points);
    ScalingTable table =
        new ScalingTable(
            study,
            predict.modeler(),
            strong ? ScalingTable.Kind.STRONG : ScalingTable.Kind.WEAK,
            others,
            ranksPerNode == null ? OptionalInt.empty() : OptionalInt.of(ranksPerNode));
    List<ScalingTable.Row> rows = table.rows(points.stream().map(p -> p.get(scale)).toList());
    ScalingView view = new ScalingView(table, scale, efficiency);
    if (output.format() == Format.TABLE) {
      Format.printLines(view.lines(rows), spec.commandLine().getOut());
    } else {
      output.print(view.fields(), rows);
      if (!points.isEmpty()) {
        view.doubts().forEach(doubt -> Remarks.warn(spec.commandLine().getErr(), doubt));
      }
    }
  }

  /** The table calls the scale p whatever its name is, and so may {@code --predict}. */
  private List<Point> points(Study study) {
    List<Point> points = new ArrayList<>();
    for (Point point : predict.points()) {
      points.add(study.parameters().spelled(at).with(study.parameters().spelled(point)));
    }
    predict.check(points, study.parameters(), input);
    return points;
  }

  private void checkOthers(Study study, Point others, List<Point> points) {
    String scale = study.parameters().scale();
    study
        .parameters()
        .objectionTo(others.with(scale, 1))
        .ifPresent(
            objection -> {
              List<String> names = new ArrayList<>(study.parameters().modelled());
              names.remove(scale);
              throw usage(
                  others.names().containsAll(names)
                      ? "--at " + at + ": " + objection
                      : "the study also varies %s; choose one value of each with --at"
                          .formatted(String.join(" and ", names)));
            });
    List<String> names = study.parameters().modelled();
    if (points.stream().map(each -> each.with(scale, 1).coordinates(names)).distinct().count()
        > 1) {
      throw usage("the points to predict may differ in " + scale + " only");
    }
  }

  private ParameterException usage(String message) {
    return new ParameterException(spec.commandLine(), message);
  }
}
