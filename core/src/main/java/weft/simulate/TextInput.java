package weft.simulate;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;
import weft.source.InputFile;

/** Text that is read once, so that a pipe, or standard input as {@code -}, needs no copy. */
record TextInput(Path path) {
  String name() {
    return isStandardInput() ? "standard input" : path.toString();
  }

  BufferedReader open() throws IOException {
    if (!isStandardInput() && Files.isRegularFile(path)) {
      return new InputFile(path).openText();
    }
    InputStream in =
        isStandardInput() ? CloseShieldInputStream.wrap(System.in) : Files.newInputStream(path);
    return new BufferedReader(
        new InputStreamReader(
            BOMInputStream.builder().setInputStream(in).get(), StandardCharsets.UTF_8));
  }

  private boolean isStandardInput() {
    return path.toString().equals("-");
  }
}
