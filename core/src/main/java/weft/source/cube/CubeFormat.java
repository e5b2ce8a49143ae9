package weft.source.cube;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import weft.source.InputFile;
import weft.source.Source;
import weft.source.SourceFormat;
import weft.source.StudySink;
import weft.source.StudySource;
import weft.units.Human;

/**
 * CUBE profiles, as Score-P writes them. The folders within one folder are a study, and each
 * profile is a repetition: its exclusive values, averaged over its locations.
 */
public final class CubeFormat implements SourceFormat {
  // A tar archive starts with its first member's name, padded to 100 bytes.
  private static final Pattern FIRST_MEMBER =
      Pattern.compile("(\\./)?(anchor\\.xml|remapping\\.spec|\\d+\\.(data|index))\0");

  @Override
  public String name() {
    return "cube";
  }

  @Override
  public boolean recognizes(InputFile file) {
    return FIRST_MEMBER.matcher(new String(file.head(), StandardCharsets.ISO_8859_1)).lookingAt();
  }

  @Override
  public String company(InputFile file) {
    return studyOf(file).toString();
  }

  @Override
  public List<Source> group(List<InputFile> files) {
    Map<Path, List<InputFile>> studies = new LinkedHashMap<>();
    for (InputFile file : files) {
      studies.computeIfAbsent(studyOf(file), key -> new ArrayList<>()).add(file);
    }
    return studies.values().stream()
        .<Source>map(study -> new StudySource(study, sink -> read(study, sink)))
        .toList();
  }

  private static Path studyOf(InputFile file) {
    return file.path().toAbsolutePath().resolve("../..").normalize();
  }

  private static void read(List<InputFile> files, StudySink sink) {
    long[] notFinite = {0};
    new CubeStudy(files, sink::warn)
        .read(
            (metric, values) -> Arrays.stream(values).average().orElseThrow(),
            (point, cells) -> {
              // Calls from two places in one function are two nodes with one call path.
              Map<Series, Double> sums = new LinkedHashMap<>();
              cells.forEach(cell -> sums.merge(Series.of(cell), cell.value(), Double::sum));
              sums.forEach(
                  (series, sum) -> {
                    if (Double.isFinite(sum)) {
                      sink.add(point, series.callpath(), series.metric(), sum);
                    } else {
                      notFinite[0]++;
                    }
                  });
            });
    if (notFinite[0] > 0) {
      sink.warn("skipped " + Human.count(notFinite[0], "CUBE value") + " of infinity or NaN");
    }
  }
}
