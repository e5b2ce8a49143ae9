package weft.source.tau;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import weft.source.InputFile;
import weft.source.Source;
import weft.source.SourceFormat;

/** TAU profiles. A folder, with its {@code MULTI__} folders, is one execution. */
public final class TauFormat implements SourceFormat {
  @Override
  public String name() {
    return "tau";
  }

  @Override
  public boolean recognizes(InputFile file) {
    return ThreadProfile.metric(file.headText()).isPresent()
        || (file.head().length == 0 && ThreadId.of(file).isPresent());
  }

  @Override
  public String company(InputFile file) {
    return folder(file).toString();
  }

  @Override
  public List<Source> group(List<InputFile> files) {
    return files.stream()
        .collect(Collectors.groupingBy(TauFormat::folder, LinkedHashMap::new, Collectors.toList()))
        .entrySet()
        .stream()
        .<Source>map(entry -> new Execution(entry.getKey(), entry.getValue()))
        .toList();
  }

  private static Path folder(InputFile file) {
    Path folder = file.path().toAbsolutePath().resolve("..").normalize();
    return String.valueOf(folder.getFileName()).startsWith("MULTI__")
        ? folder.resolve("..").normalize()
        : folder;
  }
}
