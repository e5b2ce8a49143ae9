package weft.source.otf2;

import java.io.IOException;

/** A file cannot be read any further. The message completes "FILE ...". */
final class Damage extends IOException {
  private static final long serialVersionUID = 1L;

  Damage(String message) {
    super(message);
  }
}
