package weft.source.jobs;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import weft.source.InputFile;
import weft.source.RowReading;
import weft.source.csv.NamedColumns;
import weft.source.csv.Sheet.Row;
import weft.table.RowSink;

/**
 * The output of sacct or squeue: where its header is, and how its lines fall into cells.
 *
 * @param headerText as it stands in the file; empty if the file has none
 * @param starts where each column of a fixed-width table starts, in bytes; else empty
 */
record SlurmTable(
    InputFile file,
    List<String> header,
    String headerText,
    long headerLine,
    String delimiter,
    List<Integer> starts) {
  private static final int MAX_TITLE_LINES = 20;
  private static final List<String> XDMOD =
      List.of(
          ("jobid jobidraw cluster partition qos account group gid user uid submit eligible start"
                  + " end elapsed exitcode state nnodes ncpus reqcpus reqmem reqtres alloctres"
                  + " timelimit nodelist jobname")
              .split(" "));
  private static final List<String> SACCT_DEFAULT =
      List.of("jobid", "jobname", "partition", "account", "alloccpus", "state", "exitcode");

  /** What {@code weft jobs --help} asks of sacct. Any site may order the same columns otherwise. */
  private static final List<String> ADVISED =
      List.of("JobID User JobName Submit Start End Elapsed State NNodes NodeList".split(" "));

  private static final Pattern FIRST_HEADING = Pattern.compile("[A-Za-z_]+(\\W+)");
  private static final Pattern FIRST_ID = Pattern.compile("\\d[-\\w+.]*(?:\\[[^\\]]*\\])?(\\W+)");
  private static final Pattern DASHES = Pattern.compile("-+");
  private static final Pattern RULE = Pattern.compile(" *-[- ]*");

  /** With a header, or in one of the orders that are known without. */
  static Optional<SlurmTable> find(InputFile file) {
    List<String> lines = file.headText().replace('\u00a0', ' ').lines().toList();
    return IntStream.range(0, Math.min(lines.size(), MAX_TITLE_LINES))
        .mapToObj(at -> headed(file, lines, at).or(() -> headless(file, lines, at)))
        .flatMap(Optional::stream)
        .findFirst();
  }

  private static Optional<SlurmTable> headed(InputFile file, List<String> lines, int at) {
    String text = StringUtils.strip(lines.get(at), " ");
    Matcher first = FIRST_HEADING.matcher(text);
    if (!first.lookingAt()) {
      return Optional.empty();
    }
    String delimiter = delimiter(first.group(1));
    List<String> header = Stream.of(Delimited.pieces(text, delimiter)).map(String::strip).toList();
    if (header.stream().noneMatch(name -> NamedColumns.key(name).matches("jobid(raw)?"))) {
      return Optional.empty();
    }
    String below = at + 1 < lines.size() ? lines.get(at + 1) : "";
    List<Integer> starts =
        RULE.matcher(below).matches()
            ? DASHES.matcher(below).results().map(MatchResult::start).toList()
            : List.of();
    boolean fixed = starts.size() == header.size();
    return Optional.of(
        new SlurmTable(file, header, text, at + 1L, delimiter, fixed ? starts : List.of()));
  }

  private static Optional<SlurmTable> headless(InputFile file, List<String> lines, int at) {
    String text = StringUtils.strip(lines.get(at), " ");
    Matcher first = FIRST_ID.matcher(text);
    if (!first.lookingAt() || delimiter(first.group(1)).equals(Delimited.BLANKS)) {
      return Optional.empty();
    }
    String delimiter = delimiter(first.group(1));
    String[] pieces = Delimited.pieces(text, delimiter);
    for (List<String> order : List.of(XDMOD, SACCT_DEFAULT, ADVISED)) {
      List<String> header = new ArrayList<>(order);
      if (text.endsWith(delimiter) && pieces.length > order.size()) {
        header.add("");
      }
      Delimited.Cells cells = new Delimited(delimiter, header).align(pieces);
      if (cells != null && cells.misfits() <= (order.equals(XDMOD) ? 1 : 0)) {
        return Optional.of(new SlurmTable(file, header, "", 0, delimiter, List.of()));
      }
    }
    return Optional.empty();
  }

  /** From what stands between two cells. */
  private static String delimiter(String between) {
    String marks = between.strip();
    if (marks.isEmpty()) {
      return between.contains("\t") ? "\t" : Delimited.BLANKS;
    }
    return marks;
  }

  /** A note on the columns, if their order is only likely. */
  Optional<String> assumption() {
    return headerText.isEmpty() && header.containsAll(ADVISED)
        ? Optional.of(
            "%s%s has no header; took its columns to be %s"
                .formatted(RowSink.NOTE, file.name(), String.join(",", ADVISED)))
        : Optional.empty();
  }

  NamedColumns<JobColumn> columns() {
    return new NamedColumns<>(JobColumn.class, header);
  }

  /** Gives the records to {@code visitor}, until it returns false. */
  void read(RowReading reading, Predicate<Row> visitor) throws IOException {
    try (Lines lines = new Lines(file)) {
      Predicate<String> isNoData =
          line -> lines.number() <= headerLine || isRemark(line, lines.number(), reading);
      if (starts.isEmpty()) {
        new DelimitedRecords(new Delimited(delimiter, header), reading, visitor)
            .read(lines, isNoData);
        return;
      }
      new FixedWidthRecords(starts, columns(), reading).read(lines, isNoData, visitor);
    }
  }

  /** Headers come again where the output of several days was joined. */
  private boolean isRemark(String line, long number, RowReading reading) {
    if (Character.isDigit(line.charAt(0))) {
      return false;
    }
    if (line.startsWith("sacct: ") || line.startsWith("squeue: ")) {
      reading.skip(number, StringUtils.abbreviate(line, 100));
      return true;
    }
    String text = StringUtils.strip(line, " ");
    if (text.startsWith("JobID" + delimiter) && !text.equals(headerText)) {
      throw reading.failure(number, "the columns change here; keep each header's jobs in a file");
    }
    return text.equals(headerText)
        || RULE.matcher(line).matches()
        || StringUtils.containsOnly(text, delimiter);
  }
}
