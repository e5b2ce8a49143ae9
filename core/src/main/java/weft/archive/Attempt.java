package weft.archive;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import weft.WeftException;

/** Where one attempt at a task writes. No other does, so none can spoil another's files. */
final class Attempt {
  private Attempt() {}

  static Path folderIn(String staging) {
    checkShared(staging);
    Path folder = Path.of(staging, UUID.randomUUID().toString());
    try {
      return Files.createDirectory(folder);
    } catch (IOException e) {
      throw WeftException.cannot("write", folder, e);
    }
  }

  /** On a machine without the shared file system, every input would pass for a bad file. */
  static void checkShared(String staging) {
    if (!Files.isDirectory(Path.of(staging))) {
      throw new WeftException(
          "a worker does not see %s; the inputs and the archive must have the same paths on all machines"
              .formatted(Path.of(staging).getParent()));
    }
  }
}
