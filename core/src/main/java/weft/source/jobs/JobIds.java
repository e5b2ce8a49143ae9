package weft.source.jobs;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Slurm's ids: {@code 7}, {@code 7_3}, {@code 7_[4-9%2]}, {@code 7+1}, and steps of these. */
final class JobIds {
  static final Pattern ANY =
      Pattern.compile("\\d++(?:_\\d*+|_\\[[-\\d,:%.]*+\\]?)?(?:\\+\\d*+)?(?:\\.[\\w+]*+)?\\+?");

  private static final int MAX_TASKS = 10_000;
  private static final Pattern STEP =
      Pattern.compile("(\\d+(?:[_+]\\d+)?)\\.(?:(batch|extern|interactive)|[\\w+]*)");
  private static final Pattern ARRAY = Pattern.compile("(\\d+_)\\[([-\\d,:]+)(?:%\\d+)?\\]");
  private static final Pattern RANGE =
      Pattern.compile("(\\d{1,9})(?:-(\\d{1,9})(?::([1-9]\\d{0,8}))?)?");

  private static final Pattern AS_NUMBER =
      Pattern.compile("\\d{1,18}\\.0|\\d(\\.\\d{1,18})?E\\+\\d\\d");

  private static final Pattern GROUPED = Pattern.compile("[1-9]\\d{0,2}([,.'\\h]\\d{3}){1,5}");

  private JobIds() {}

  /**
   * Undoes what a spreadsheet or pandas does to an id that it takes for a number.
   *
   * @throws IllegalArgumentException if digits are lost
   */
  static String beforeSpreadsheet(String id) {
    if (GROUPED.matcher(id).matches()) {
      return StringUtils.getDigits(id);
    }
    if (!AS_NUMBER.matcher(id).matches()) {
      return id;
    }
    BigDecimal number = new BigDecimal(id);
    if (number.scale() < 0) {
      throw new IllegalArgumentException(
          "the job id '" + id + "' has lost its last digits; save the column as text");
    }
    return number.stripTrailingZeros().toPlainString();
  }

  /**
   * Outside Slurm's own output, {@code 7.0} and {@code 7.server} may be jobs, and are steps only
   * below job 7.
   */
  static boolean isStep(String id, @Nullable String jobAbove, boolean bySlurm) {
    if (id.indexOf('.') < 0) {
      return false;
    }
    Matcher step = STEP.matcher(id);
    return step.matches() && (bySlurm || step.group(2) != null || step.group(1).equals(jobAbove));
  }

  /** The tasks of an array's range. Any other id, and a range of too many, stands for itself. */
  static List<String> tasks(String id) {
    Matcher array = ARRAY.matcher(id);
    if (!array.matches()) {
      return List.of(id);
    }
    List<String> tasks = new ArrayList<>();
    for (String item : array.group(2).split(",", -1)) {
      Matcher range = RANGE.matcher(item);
      if (!range.matches()) {
        return List.of(id);
      }
      int first = Integer.parseInt(range.group(1));
      int last = range.group(2) == null ? first : Integer.parseInt(range.group(2));
      int stride = range.group(3) == null ? 1 : Integer.parseInt(range.group(3));
      if (last < first || tasks.size() + (last - first) / stride >= MAX_TASKS) {
        return List.of(id);
      }
      for (int task = first; task <= last; task += stride) {
        tasks.add(array.group(1) + task);
      }
    }
    return tasks;
  }
}
