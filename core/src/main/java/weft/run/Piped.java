package weft.run;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.apache.commons.io.input.CloseShieldInputStream;
import weft.WeftException;
import weft.source.InputFile;

/**
 * Standard input, named as {@code -}, and other pipes. Weft reads an input more than once, so they
 * are copied to a temporary file, which lasts until the program ends.
 */
public final class Piped {
  private static final Path STANDARD_INPUT = Path.of("-");

  // Enough for the first block of any compression.
  private static final int START_BYTES = 1 << 20;

  private Piped() {}

  public static boolean is(Path path) {
    return path.equals(STANDARD_INPUT)
        || (Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path));
  }

  /** {@code check} sees the start of the copy, and may throw to stop it. */
  public static InputFile copy(Path path, Consumer<InputFile> check) {
    boolean standard = path.equals(STANDARD_INPUT);
    String name = standard ? "standard input" : path.toString();
    Path copy =
        new Scratch().folder().resolve(standard ? "stdin" : String.valueOf(path.getFileName()));
    try (InputStream in =
            standard ? CloseShieldInputStream.wrap(System.in) : Files.newInputStream(path);
        OutputStream out = Files.newOutputStream(copy)) {
      out.write(in.readNBytes(START_BYTES));
      check.accept(new InputFile(copy, name));
      in.transferTo(out);
    } catch (IOException e) {
      throw WeftException.cannot("copy " + name + " (set TMPDIR to choose where) to", copy, e);
    }
    return new InputFile(copy, name);
  }
}
