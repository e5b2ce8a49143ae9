package weft.source.otf2;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import weft.WeftException;
import weft.source.InputFile;
import weft.source.Source;
import weft.source.SourceFormat;

/** OTF2 traces. Any file of a trace stands for all of it. */
public final class Otf2Format implements SourceFormat {
  /** What Score-P writes beside a trace, and what would else be reported as skipped. */
  private static final Set<String> COMPANIONS =
      Set.of("scorep.cfg", "scorep.filter", "MANIFEST.md");

  @Override
  public String name() {
    return "otf2";
  }

  @Override
  public boolean recognizes(InputFile file) {
    return Archive.stemOf(file).isPresent() || isCompanion(file);
  }

  @Override
  public String company(InputFile file) {
    return Archive.stemOf(file).orElse(file.path().resolveSibling("traces")).toString();
  }

  @Override
  public List<Source> group(List<InputFile> files) {
    Set<Path> stems = new LinkedHashSet<>();
    files.forEach(file -> Archive.stemOf(file).ifPresent(stems::add));
    if (stems.isEmpty() && !files.isEmpty()) {
      throw new WeftException(
          files.get(0).name() + " is not an OTF2 trace; name the .otf2 file or its folder");
    }
    return stems.stream().<Source>map(stem -> new Trace(new Archive(stem))).toList();
  }

  private static boolean isCompanion(InputFile file) {
    return COMPANIONS.contains(String.valueOf(file.path().getFileName()))
        && Files.exists(file.path().resolveSibling("traces.otf2"));
  }
}
