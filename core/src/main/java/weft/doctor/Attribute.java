package weft.doctor;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A one-line file of sysfs. */
final class Attribute {
  private Attribute() {}

  /** Empty if it cannot be read, as is normal for the speed of a link that is down. */
  static String read(Path file) {
    try {
      return Files.readString(file).strip();
    } catch (IOException e) {
      return "";
    }
  }
}
