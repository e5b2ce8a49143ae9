package weft.archive;

import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import weft.WeftException;
import weft.run.ArchiveManifest;
import weft.run.Manifest;

/** The files below the inputs, in the order in which {@code weft import} meets them. Opens none. */
final class Listing {
  /** A file with the size and time that it had before is taken to be unchanged. */
  record Stat(String path, long size, long modifiedUs) implements Serializable {}

  private final List<Stat> files = new ArrayList<>();
  private final List<FileRecord> refused = new ArrayList<>();
  private final Set<Object> seen = new HashSet<>();

  private Listing() {}

  /** Fails for an input that is not there, and passes over the archive itself. */
  static Listing of(List<Path> inputs, Path archive) {
    Listing listing = new Listing();
    try {
      listing.isNew(archive, Files.readAttributes(archive, BasicFileAttributes.class));
    } catch (IOException e) {
      throw WeftException.cannot("read", archive, e);
    }
    inputs.forEach(input -> listing.add(Path.of(absolute(input))));
    return listing;
  }

  /** The same from any working folder. The last name stays, since readers take dates from it. */
  static String absolute(Path path) {
    try {
      Path real = path.toRealPath();
      return Files.isSymbolicLink(path)
          ? Objects.requireNonNull(path.toAbsolutePath().getParent())
              .toRealPath()
              .resolve(path.getFileName())
              .toString()
          : real.toString();
    } catch (IOException e) {
      throw WeftException.cannot("read", path, e);
    }
  }

  List<Stat> files() {
    return files;
  }

  /** What cannot be an input, whatever it holds. */
  List<FileRecord> refused() {
    return refused;
  }

  private void add(Path path) {
    try {
      BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
      if (!isNew(path, attributes)) {
        return;
      }
      if (attributes.isRegularFile()) {
        long modifiedUs = attributes.lastModifiedTime().to(TimeUnit.MICROSECONDS);
        files.add(new Stat(path.toString(), attributes.size(), modifiedUs));
      } else if (!attributes.isDirectory()) {
        refuse(path, path + " is not a plain file");
      } else if (Manifest.isIn(path) || ArchiveManifest.isIn(path)) {
        refuse(path, path + " is imported already; an archive takes raw files");
      } else {
        entriesOf(path).forEach(this::add);
      }
    } catch (IOException e) {
      refuse(path, String.valueOf(WeftException.cannot("read", path, e).getMessage()));
    }
  }

  private boolean isNew(Path path, BasicFileAttributes attributes) throws IOException {
    // Two hard links may be snapshots of two dates, so only folders go by their inodes.
    return seen.add(attributes.isDirectory() ? attributes.fileKey() : path.toRealPath());
  }

  private void refuse(Path path, String problem) {
    refused.add(FileRecord.skipped(new Stat(path.toString(), 0, 0), problem));
  }

  private static List<Path> entriesOf(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries
          .filter(entry -> !String.valueOf(entry.getFileName()).startsWith("."))
          .sorted(Comparator.comparing(Path::toString))
          .toList();
    }
  }
}
