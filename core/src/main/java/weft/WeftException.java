package weft;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** A failure that the user can act on. Its message names the file, the cause and the way out. */
public final class WeftException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public WeftException(String message) {
    super(message);
  }

  public WeftException(String message, Throwable cause) {
    super(message, cause);
  }

  /** Reads as "cannot {@code verb} FILE: reason". */
  public static WeftException cannot(String verb, Path file, IOException cause) {
    return new WeftException("cannot " + verb + " " + file + ": " + reason(cause), cause);
  }

  private static String reason(IOException cause) {
    if (cause instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (cause instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (cause instanceof FileSystemException failure && failure.getReason() != null) {
      return failure.getReason();
    }
    return String.valueOf(cause.getMessage());
  }
}
