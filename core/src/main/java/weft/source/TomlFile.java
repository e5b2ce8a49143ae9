package weft.source;

import java.io.IOException;
import java.io.Reader;
import org.apache.commons.io.IOUtils;
import org.tomlj.Toml;
import org.tomlj.TomlParseError;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlTable;
import weft.WeftException;

/**
 * A kind of TOML file that users write.
 *
 * @param noun what messages call it
 * @param wayOut the advice that follows a mistake of syntax
 */
public record TomlFile(String noun, String wayOut) {
  private static final int MOST_CHARACTERS = 1 << 20;

  /**
   * Reads the whole text.
   *
   * @throws WeftException if the text is too long or not TOML, naming the file and the place
   */
  public TomlTable parse(String name, Reader in) throws IOException {
    char[] text = new char[MOST_CHARACTERS + 1];
    int length = IOUtils.read(in, text);
    if (length > MOST_CHARACTERS) {
      throw new WeftException(name + " is over 1 MiB, too large for a " + noun);
    }
    TomlParseResult toml = Toml.parse(new String(text, 0, length));
    if (toml.hasErrors()) {
      TomlParseError error = toml.errors().get(0);
      throw new WeftException(
          "%s:%d: not TOML at column %d (%s); %s"
              .formatted(
                  name,
                  error.position().line(),
                  error.position().column(),
                  error.getMessage(),
                  wayOut));
    }
    return toml;
  }
}
