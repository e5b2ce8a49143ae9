package weft.source.jobs;

import java.util.List;
import java.util.regex.Pattern;
import weft.source.InputFile;
import weft.source.OneFile;
import weft.source.Source;
import weft.source.SourceFormat;
import weft.table.RowSink;

/** The Standard Workload Format of the Parallel Workloads Archive. Each file is a source. */
final class SwfFormat implements SourceFormat {
  private static final Pattern HEADER =
      Pattern.compile(
          "(?im)^\\h*;\\h*(UnixStartTime|MaxJobs|MaxRecords|MaxProcs|MaxNodes|Computer)\\h*:");
  private static final Pattern JOB = Pattern.compile("\\s*\\d+(\\s+-?\\d+(\\.\\d*)?){17,19}\\s*");

  private final AppRules apps;

  SwfFormat(AppRules apps) {
    this.apps = apps;
  }

  @Override
  public String name() {
    return "swf";
  }

  /** Without a header, it is told by the -1 that some field of any real trace has. */
  @Override
  public boolean recognizes(InputFile file) {
    String head = file.headText();
    return HEADER.matcher(head).find()
        || head.lines()
            .filter(line -> !line.isBlank() && !line.strip().startsWith(";"))
            .limit(1)
            .anyMatch(line -> line.contains("-1") && JOB.matcher(line).matches());
  }

  @Override
  public List<Source> group(List<InputFile> files) {
    return OneFile.each(files, this::read);
  }

  private void read(InputFile file, RowSink sink) {
    JobWriter.write(
        file, (reading, records) -> new SwfReader(reading, records).read(file), apps, sink);
  }
}
