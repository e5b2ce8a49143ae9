package weft.source.otf2;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import weft.WeftException;
import weft.source.InputFile;

/**
 * The files of a trace: the anchor {@code STEM.otf2}, the definitions {@code STEM.def}, and for
 * each location {@code STEM/ID.def} and {@code STEM/ID.evt}. Each may be compressed.
 */
final class Archive {
  private static final Pattern NAME = Pattern.compile("(.+)\\.(otf2|def|evt)(\\.(?:gz|zst|xz))?");
  private static final Pattern LOCATION = Pattern.compile("\\d+");
  private static final List<String> COMPRESSIONS = List.of("", ".gz", ".zst", ".xz");

  private final Path stem;
  private final Map<String, Optional<InputFile>> found = new HashMap<>();

  Archive(Path stem) {
    this.stem = stem;
  }

  /** The trace that a file belongs to. One that has lost its start is told by its neighbours. */
  static Optional<Path> stemOf(InputFile file) {
    Path path = file.path().toAbsolutePath().normalize();
    Matcher name = NAME.matcher(String.valueOf(path.getFileName()));
    if (!name.matches()) {
      return Anchor.opens(file.head()) ? Optional.of(path) : Optional.empty();
    }
    Path own = path.resolveSibling(name.group(1));
    Path stem =
        !name.group(2).equals("otf2") && LOCATION.matcher(name.group(1)).matches()
            ? path.resolve("..").normalize()
            : own;
    if (Anchor.opens(file.head()) || Files.isDirectory(own)) {
      stem = own;
    }
    boolean belongs = Records.orderOf(file.head()).isPresent() || new Archive(stem).isSigned();
    return belongs ? Optional.of(stem) : Optional.empty();
  }

  /** For messages. */
  String name() {
    return stem + ".otf2";
  }

  Optional<InputFile> anchor() {
    return file(".otf2");
  }

  InputFile definitions() {
    return file(".def")
        .orElseThrow(
            () ->
                new WeftException(
                    ("%s.def is missing, and an OTF2 trace cannot be read without it; copy the"
                            + " trace's whole folder, or trace again if the job was killed")
                        .formatted(stem)));
  }

  Optional<InputFile> definitions(long location) {
    return file("/" + Long.toUnsignedString(location) + ".def");
  }

  Optional<InputFile> events(long location) {
    return file("/" + Long.toUnsignedString(location) + ".evt");
  }

  private boolean isSigned() {
    return Stream.of(".otf2", ".def")
        .flatMap(suffix -> file(suffix).stream())
        .anyMatch(file -> Records.orderOf(file.head()).isPresent());
  }

  private Optional<InputFile> file(String suffix) {
    return found.computeIfAbsent(
        suffix,
        key ->
            COMPRESSIONS.stream()
                .map(compression -> Path.of(stem + suffix + compression))
                .filter(Files::isRegularFile)
                .findFirst()
                .map(InputFile::new));
  }
}
