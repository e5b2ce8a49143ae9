package weft.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import weft.sweep.Grid;
import weft.sweep.Point;

/** Places the run that a command makes in a scaling study. */
final class LabelOption {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec spec;

  @Option(
      names = "--param",
      paramLabel = "NAME=VALUE",
      description = "Label the run with a number for 'weft model', such as p=64. Repeatable.")
  private List<String> labels = new ArrayList<>();

  Map<String, String> values() {
    try {
      List<Point> points = Grid.parse(labels).points();
      if (points.size() > 1) {
        throw new IllegalArgumentException(
            "--param takes one value here; 'weft sweep' takes lists");
      }
      return points.get(0).values();
    } catch (IllegalArgumentException e) {
      throw new ParameterException(spec.commandLine(), e.getMessage(), e);
    }
  }
}
