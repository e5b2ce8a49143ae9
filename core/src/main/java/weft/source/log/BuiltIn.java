package weft.source.log;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import weft.source.Pasted;

/**
 * The formats whose patterns come with Weft. Each is told by a sign of its own, so that no file of
 * patterns is parsed for an input that is no log.
 */
enum BuiltIn {
  OPENSM("\\w{3} +\\d+ [\\d:]{8} \\d{6} \\[\\p{XDigit}+] (0x\\p{XDigit}+ )?-> ", "opensm"),
  UFM(
      "(.{0,120} )?\\d{4}-\\d\\d-\\d\\d [\\d:.]{8,15} \\[\\d+] \\[\\d+] [A-Za-z]+ ",
      "ufm", "syslog"),
  LANL("\\d+ \\S* [a-z]\\S* [a-z]\\S* ([a-z]+ )?\\d{9,10} -?\\d+( |$)", "lanl"),
  SYSLOG(
      "(<\\d+>(1 )?)?([A-Z][a-z]{2} +\\d+ [\\d:.]{8,15}|\\d{4}-\\d\\d-\\d\\d[T ]\\d\\d:\\S+)"
          + " \\S+ (kernel\\b|[\\w./()-]+(\\[\\d+])?: )"
          + "|(\\S+: )?(<\\d+>)?\\[( *\\d+\\.\\d{6}|\\w{3} \\w{3} +\\d+ [\\d:]{8} \\d{4})] "
          + "|.{0,100}\\b(mlx5_core|hfi1|cxi_core|cxi_ss1) \\p{XDigit}{4}:\\p{XDigit}{2}:",
      "syslog", "ufm");

  private final Pattern sign;
  private final String files;

  BuiltIn(String sign, String... files) {
    this.sign = Pattern.compile("\\s{0,16}(?:" + sign + ")");
    this.files = String.join(" ", files);
  }

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** UFM may write to the system's log, so each of the two reads the other's lines as well. */
  List<PatternSet> load() {
    return Arrays.stream(files.split(" ")).map(PatternFile::builtIn).toList();
  }

  /** Whether at least a third of the lines that are not indented are of this format. */
  boolean fills(String text) {
    long signed = signed(text);
    return signed > 0
        && 3 * signed
            >= text.lines().filter(line -> !line.isEmpty() && line.charAt(0) > ' ').count();
  }

  long signed(String text) {
    return Pasted.plain(text).lines().filter(line -> sign.matcher(line).lookingAt()).count();
  }
}
