package weft.source.jobs;

import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import weft.source.InputFile;
import weft.source.LogHints;
import weft.source.OneFile;
import weft.source.RowReading;
import weft.source.Source;
import weft.source.SourceFormat;
import weft.table.RowSink;

/** Dumps of Lustre's {@code job_stats}, one or many to a file. Each file is a source. */
final class JobStatsFormat implements SourceFormat {
  private static final Pattern OPENING =
      Pattern.compile("(?m)^(\\S+:)?\\h*(job_stats:\\h*$|- job_id:.*\\R.*snapshot_time)");

  private final LogHints hints;

  JobStatsFormat(LogHints hints) {
    this.hints = hints;
  }

  @Override
  public String name() {
    return "job-stats";
  }

  @Override
  public boolean recognizes(InputFile file) {
    String head = file.headText();
    return head.contains("job_") && OPENING.matcher(head).find();
  }

  @Override
  public List<Source> group(List<InputFile> files) {
    return OneFile.each(files, this::read);
  }

  private void read(InputFile file, RowSink sink) {
    Dumps dumps = new Dumps(file);
    pass(file, new RowReading(file), dumps::survey);
    dumps.settle(sink::warn);
    RowReading reading = new RowReading(file);
    pass(file, reading, entry -> sink.add(dumps.row(entry)));
    reading.finish(!dumps.isEmpty(), sink::warn);
  }

  private void pass(InputFile file, RowReading reading, Consumer<JobStatsReader.Entry> entries) {
    try {
      new JobStatsReader(hints.dates(), reading, entries).read(file);
    } catch (IOException e) {
      reading.breakOff(e);
    }
  }
}
