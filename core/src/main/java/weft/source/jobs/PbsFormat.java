package weft.source.jobs;

import java.util.List;
import weft.source.InputFile;
import weft.source.LogHints;
import weft.source.OneFile;
import weft.source.Source;
import weft.source.SourceFormat;
import weft.table.RowSink;

/** The accounting logs of PBS and Torque. Each file is a source. */
final class PbsFormat implements SourceFormat {
  private static final int JUDGED_LINES = 10;

  private final LogHints hints;
  private final AppRules apps;

  PbsFormat(LogHints hints, AppRules apps) {
    this.hints = hints;
    this.apps = apps;
  }

  @Override
  public String name() {
    return "pbs";
  }

  @Override
  public boolean recognizes(InputFile file) {
    return file.headText().lines().limit(JUDGED_LINES).anyMatch(PbsReader::isRecord);
  }

  @Override
  public List<Source> group(List<InputFile> files) {
    return OneFile.each(files, this::read);
  }

  private void read(InputFile file, RowSink sink) {
    JobWriter.write(
        file, (reading, records) -> new PbsReader(hints, reading, records).read(file), apps, sink);
  }
}
