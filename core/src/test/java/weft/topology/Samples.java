package weft.topology;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import weft.fabric.Fabric;
import weft.source.InputFile;

/** Opens sample fabrics, and compares routes with what ibtracert printed. */
final class Samples {
  static final Path FT2 = Path.of("src/test/resources/fabric/ft2");
  static final Path FT2_FAULT = Path.of("src/test/resources/fabric/ft2-fault");

  private static final Pattern END = Pattern.compile("(From|To) ca .*\"(\\S+) .*");
  private static final Pattern STEP = Pattern.compile("\\[(\\d+)] -> .*}\\[(\\d+)].*\"(.*)\"");

  private Samples() {}

  static OpenFabric open(Path... files) {
    return OpenFabric.of(Arrays.stream(files).map(Path::toString).toList());
  }

  static String text(Path file) {
    try (BufferedReader in = new InputFile(file).openText()) {
      return IOUtils.toString(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static LongSummaryStatistics routesPerLink(Fabric fabric) {
    return LinkLoad.ofRoutes(fabric, false).stream()
        .mapToLong(LinkLoad::routes)
        .filter(n -> n > 0)
        .summaryStatistics();
  }

  /** Returns the number of paths, all of which the fabric follows. */
  static int followsEveryPath(Fabric fabric, Path ibtracert) {
    int paths = 0;
    String source = "";
    List<Matcher> steps = new ArrayList<>();
    for (String line : text(ibtracert).lines().toList()) {
      Matcher end = END.matcher(line);
      Matcher step = STEP.matcher(line);
      if (step.matches()) {
        steps.add(step);
      } else if (end.matches() && end.group(1).equals("From")) {
        source = end.group(2);
        steps.clear();
      } else if (end.matches()) {
        List<Hop> hops = new ArrayList<>();
        for (int i = 1; i < steps.size(); i++) {
          Matcher in = steps.get(i - 1);
          hops.add(
              new Hop(
                  i,
                  in.group(3),
                  Integer.parseInt(in.group(2)),
                  Integer.parseInt(steps.get(i).group(1))));
        }
        assertThat(Hop.between(fabric, fabric.terminal(source), fabric.terminal(end.group(2))))
            .isEqualTo(hops);
        paths++;
      }
    }
    return paths;
  }
}
