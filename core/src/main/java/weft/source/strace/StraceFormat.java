package weft.source.strace;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import weft.source.InputFile;
import weft.source.Source;
import weft.source.SourceFormat;

/** strace's output. A source is one execution: a trace, or the traces of a job's ranks. */
public final class StraceFormat implements SourceFormat {
  @Override
  public String name() {
    return "strace";
  }

  @Override
  public boolean recognizes(InputFile file) {
    return new Glance(file, new Line()).isTrace || StracedRecording.isItsTrace(file);
  }

  /** As that of a recording, which may claim the traces in its folder. */
  @Override
  public String company(InputFile file) {
    return folderOf(file).toString();
  }

  @Override
  public List<Source> group(List<InputFile> files) {
    Line line = new Line();
    Map<Path, List<Glance>> folders = new LinkedHashMap<>();
    for (InputFile file : files) {
      folders
          .computeIfAbsent(folderOf(file), folder -> new ArrayList<>())
          .add(new Glance(file, line));
    }
    List<Source> sources = new ArrayList<>();
    folders.forEach(
        (folder, inside) ->
            sources.addAll(Grouping.of(String.valueOf(folder.getFileName()), inside)));
    return sources;
  }

  static Path folderOf(InputFile file) {
    return file.path().toAbsolutePath().resolve("..").normalize();
  }
}
