package weft.source.cube;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import weft.source.InputFile;
import weft.source.StudyPoint;

/** The name of a profile's folder, as in {@code lulesh.p64.size25.r1}. */
record FolderName(String text) {
  private static final Pattern REPETITION = Pattern.compile("\\.r(ep|un)?\\d+$");
  private static final Pattern PARAMETER =
      Pattern.compile("\\G(_?\\p{L}[\\p{L}_=-]*+)(\\d++(?:[.,]\\d++)?+)[.,]?");

  static FolderName of(InputFile file) {
    return new FolderName(
        String.valueOf(file.path().toAbsolutePath().resolve("..").normalize().getFileName()));
  }

  /** What stands before the first dot, if parameters follow it. */
  String prefix() {
    String stem = stem();
    return stem.substring(0, stem.indexOf('.') + 1);
  }

  /** Empty for a name of another kind, such as Score-P's own. */
  Optional<StudyPoint> point() {
    String rest = stem().substring(prefix().length());
    List<String> names = new ArrayList<>();
    List<Double> values = new ArrayList<>();
    int end = 0;
    for (Matcher found = PARAMETER.matcher(rest); found.find(); end = found.end()) {
      if (names.contains(found.group(1))) {
        return Optional.empty();
      }
      names.add(found.group(1));
      values.add(Double.parseDouble(found.group(2).replace(',', '.')));
    }
    boolean whole = end > 0 && end == rest.length();
    return whole ? Optional.of(new StudyPoint(names, values)) : Optional.empty();
  }

  private String stem() {
    return REPETITION.matcher(text).replaceFirst("");
  }
}
